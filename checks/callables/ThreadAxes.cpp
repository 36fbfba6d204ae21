#include "checks/callables/ThreadAxes.h"
#include "analysis/ThreadIndices.h"
#include "ast/ExecutionSpace.h"
#include "ast/Parents.h"
#include "llvm/ADT/SetVector.h"

namespace gpulambda {

ThreadAxes::ThreadAxes(const FunctionDecl &Body, const Program &P)
    : Body(Body), P(P) {
  for (const ParmVarDecl *Param : Body.parameters())
    Values[Param].push_back(nullptr);
  forEachEvaluatedStmt(Body, Lambdas::Enter, [&](const Stmt &S) {
    if (const auto *Declared = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Declared->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getInit()) {
          Values[Var].push_back(Var->getInit());
          if (isa_and_nonnull<ForStmt>(P.parentOf(S)))
            Counters.insert(Var);
        }
    if (const VarDecl *Var = asVariable(S); Var && Var->hasLocalStorage())
      readUse(*Var, S);
  });
}

void ThreadAxes::readUse(const VarDecl &Var, const Stmt &Name) {
  const Stmt *Part = &withWrappers<ParenExpr, MemberExpr>(Name, P),
             *User = P.parentOf(*Part);
  // Through a reference it is the memory that is written.
  if (isReadingCast(User) || Var.getType()->isReferenceType() ||
      Var.getType().isConstQualified())
    return;
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  if (Binary && Binary->isAssignmentOp() && Binary->getLHS() == Part)
    Values[&Var].push_back(Binary->getRHS());
  else if (Unary && Unary->isIncrementDecrementOp())
    Values[&Var].push_back(nullptr);
  else
    Lent.insert(&Var);
  if (isa_and_nonnull<CompoundAssignOperator>(User))
    Updated.insert(&Var);
  const auto *Loop =
      dyn_cast_or_null<ForStmt>(User ? P.parentOf(*User) : nullptr);
  if (!Loop || Loop->getInc() != User)
    Counters.erase(&Var);
}

SmallVector<const Expr *, 4> partsOfElement(const Stmt &Element) {
  if (const auto *Indexed = dyn_cast<ArraySubscriptExpr>(&Element))
    return {Indexed->getBase(), Indexed->getIdx()};
  const auto *Accessor = dyn_cast<CXXOperatorCallExpr>(&Element);
  return Accessor && Accessor->isLValue() &&
                 llvm::is_contained({OO_Call, OO_Subscript},
                                    Accessor->getOperator())
             ? SmallVector<const Expr *, 4>(Accessor->arguments())
             : SmallVector<const Expr *, 4>();
}

void ThreadAxes::readVariable(const VarDecl &Var, Dependence &Found) const {
  Found.NamesSharedMemory |= Var.hasAttr<CUDASharedAttr>();
  if (Var.hasGlobalStorage()) {
    Found.IsOpen |= nameOf(&Var) == "threadIdx" || nameOf(&Var) == "blockIdx";
    return;
  }
  // A capture.
  if (!Body.Encloses(Var.getDeclContext()))
    return;
  const auto *Param = dyn_cast<ParmVarDecl>(&Var);
  if (Param && isa<CXXMethodDecl>(Body)) {
    const QualType Type = Param->getType().getNonReferenceType();
    Found.On.set(
        std::min<size_t>(Param->getFunctionScopeIndex(), Found.On.size() - 1));
    Found.ReadsElement |= Type->isFloatingType();
    Found.IsOpen |= !Type->isArithmeticType();
  }
  // Which of several values it has may depend on any condition.
  Found.IsOpen |=
      Lent.contains(&Var) ||
      (Values.lookup(&Var).size() != 1 && !Counters.contains(&Var)) ||
      (!Param && !Var.getType()->isScalarType() &&
       !Var.getType()->isReferenceType());
}

ThreadAxes::Dependence ThreadAxes::of(const Stmt *Code) const {
  Dependence Found;
  llvm::SmallSetVector<const Stmt *, 8> Pending;
  llvm::SmallPtrSet<const Stmt *, 16> WithinIndex;
  Pending.insert(Code);
  for (size_t I = 0; I < Pending.size(); ++I)
    forEachEvaluatedStmt(Pending[I], Lambdas::Skip, [&](const Stmt &S) {
      if (WithinIndex.contains(&S))
        return;
      if (const std::optional<ThreadIndex> Index =
              isa<Expr>(S) ? asThreadIndex(cast<Expr>(S)) : std::nullopt) {
        if (Index->Of == ThreadIndex::ThreadIdx ||
            Index->Of == ThreadIndex::BlockIdx)
          (Index->Of == ThreadIndex::ThreadIdx ? Found.On : Found.OnBlock)
              .set(Index->Axis);
        return forEachStmt(&S, Lambdas::Skip, [&](const Stmt &Part) {
          WithinIndex.insert(&Part);
        });
      }
      Found.IsOpen |= isa<CallExpr, CXXNewExpr, CXXConstructExpr,
                          PseudoObjectExpr, RecoveryExpr, StmtExpr>(S) ||
                      isa_and_nonnull<BindingDecl>(namedBy(S));
      Found.ReadsElement |= !partsOfElement(S).empty();
      // A helper may work out the thread's index.
      if (const std::optional<Call> C = asCall(S);
          C && C->Args.empty() && !isLibraryCode(*C->Callee))
        Pending.insert(C->Callee->getBody());
      if (const VarDecl *Var = asVariable(S)) {
        readVariable(*Var, Found);
        const auto All = Values.lookup(Var);
        Pending.insert(All.begin(), All.end());
      }
    });
  return Found;
}

bool ThreadAxes::isUniform(const Expr &E) const {
  const Dependence Found = of(&E);
  return Found.On.none() && !Found.IsOpen;
}

ArrayRef<const Expr *> ThreadAxes::valuesOf(const VarDecl *Local) const {
  const auto Found = Values.find(Local);
  return Found == Values.end() || Lent.contains(Local) ||
                 Updated.contains(Local) ||
                 llvm::is_contained(Found->second, nullptr)
             ? ArrayRef<const Expr *>()
             : Found->second;
}

} // namespace gpulambda
