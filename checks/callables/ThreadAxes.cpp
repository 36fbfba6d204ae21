#include "checks/callables/ThreadAxes.h"
#include "analysis/Dimensions.h"
#include "analysis/ThreadIndices.h"
#include "analysis/WrittenSizes.h"
#include "ast/Parents.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

namespace gpulambda {

ThreadAxes::ThreadAxes(const FunctionDecl &Kernel, const Program &P) : P(P) {
  // A parameter starts with a value that all threads share.
  for (const ParmVarDecl *Param : Kernel.parameters())
    Values[Param].push_back(nullptr);
  forEachEvaluatedStmt(Kernel, Lambdas::Enter, [&](const Stmt &S) {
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
  const auto *Loop =
      dyn_cast_or_null<ForStmt>(User ? P.parentOf(*User) : nullptr);
  if (!Loop || Loop->getInc() != User)
    Counters.erase(&Var);
}

ThreadAxes::Dependence ThreadAxes::of(const Stmt *Code) const {
  Dependence Found;
  llvm::SmallSetVector<const Stmt *, 8> Pending;
  Pending.insert(Code);
  for (size_t I = 0; I < Pending.size(); ++I)
    forEachEvaluatedStmt(Pending[I], Lambdas::Skip, [&](const Stmt &S) {
      Found.IsOpen |= isa<CallExpr, CXXNewExpr, CXXConstructExpr,
                          PseudoObjectExpr, RecoveryExpr, StmtExpr>(S) ||
                      isa_and_nonnull<BindingDecl>(namedBy(S));
      Found.ReadsElement |= isa<ArraySubscriptExpr>(S);
      const VarDecl *Var = asVariable(S);
      if (!Var)
        return;
      Found.NamesSharedMemory |= Var->hasAttr<CUDASharedAttr>();
      if (const bool IsThread = nameOf(Var) == "threadIdx";
          (IsThread || nameOf(Var) == "blockIdx") && Var->hasGlobalStorage()) {
        const auto *Field =
            dyn_cast_or_null<FieldDecl>(namedBy(*P.parentOf(S)));
        if (Field)
          (IsThread ? Found.On : Found.OnBlock).set(Field->getFieldIndex());
        Found.IsOpen |= !Field;
      } else if (Var->hasLocalStorage()) {
        const auto All = Values.lookup(Var);
        Pending.insert(All.begin(), All.end());
        // Which of several values it has may depend on any condition.
        Found.IsOpen |=
            Lent.contains(Var) ||
            (All.size() != 1 && !Counters.contains(Var)) ||
            (!isa<ParmVarDecl>(Var) && !Var->getType()->isScalarType() &&
             !Var->getType()->isReferenceType());
      }
    });
  return Found;
}

bool ThreadAxes::isUniform(const Expr &E) const {
  const Dependence Found = of(&E);
  return Found.On.none() && !Found.IsOpen;
}

Axes ThreadAxes::binning(const Expr &Element) const {
  const auto *Indexed = dyn_cast<ArraySubscriptExpr>(Element.IgnoreParens());
  return Indexed && isUniform(*Indexed->getBase()) ? binsIn(*Indexed->getIdx())
                                                   : Axes();
}

/// Many data share a bin: a byte, a quotient, a remainder or a rounded number.
/// Any other index from memory may be a permutation.
Axes ThreadAxes::binsIn(const Expr &Index) const {
  const Expr *Bare = Index.IgnoreParenCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(Bare);
  if (Binary && Binary->isAdditiveOp() && Bare->getType()->isIntegerType())
    return isUniform(*Binary->getRHS())   ? binsIn(*Binary->getLHS())
           : isUniform(*Binary->getLHS()) ? binsIn(*Binary->getRHS())
                                          : Axes();
  const bool Divides =
      Binary && llvm::is_contained({BO_Div, BO_Rem}, Binary->getOpcode());
  if (const Dependence Datum = of(Divides ? Binary->getLHS() : Bare);
      Divides || Bare->getType()->isCharType() ||
      Bare->getType()->isFloatingType())
    return Datum.ReadsElement ? Datum.On : Axes();
  const VarDecl *Var = asVariable(*Bare);
  const auto All = Values.lookup(Var);
  // An initialiser may name its own variable.
  return All.size() == 1 && All[0] && !Lent.contains(Var) &&
                 P.sources().isBeforeInTranslationUnit(All[0]->getEndLoc(),
                                                       Bare->getBeginLoc())
             ? binsIn(*cast<Expr>(All[0]))
             : Axes();
}

Axes ThreadAxes::grouping(const Expr &Element) const {
  const auto *Indexed = dyn_cast<ArraySubscriptExpr>(Element.IgnoreParens());
  const auto *Ratio = dyn_cast_or_null<BinaryOperator>(
      Indexed ? &definitionOf(*Indexed->getIdx(), P) : nullptr);
  if (!Ratio || Ratio->getOpcode() != BO_Div ||
      !isUniform(*Indexed->getBase()) || !isUniform(*Ratio->getRHS()) ||
      fixedValueOf(*Ratio->getRHS(), P) == 1)
    return {};
  auto Terms = operandsOf(*Ratio->getLHS(), BO_Add, [&](const VarDecl &Var) {
    return Values.lookup(&Var).size() == 1;
  });
  llvm::erase_if(Terms, [&](const Expr *Term) { return isUniform(*Term); });
  return Terms.size() == 1 && asThreadIndex(*Terms[0]) ? of(Terms[0]).On
                                                       : Axes();
}

/// One that is made from blockDim may pick a row of the block, or a launch.
bool ThreadAxes::isBoundForMany(const Expr &Limit) const {
  constexpr int64_t Few = 2;
  return isUniform(Limit) && fixedValueOf(Limit, P).value_or(Few + 1) > Few &&
         !containsStmt(&definitionOf(Limit, P), Lambdas::Skip,
                       namesLibraryGlobal);
}

bool ThreadAxes::picksFirstThread(const Expr &Condition) const {
  const auto *Test = dyn_cast<BinaryOperator>(Condition.IgnoreParenImpCasts());
  if (!Test || Test->getOpcode() != BO_EQ ||
      constantValueOf(*Test->getRHS(), P.context()) != 0)
    return false;
  const Dependence Index = of(Test->getLHS());
  return Index.On.any() && Index.OnBlock.none() && !Index.IsOpen &&
         !Index.ReadsElement;
}

/// As "x[i] == key" or "flags[i]", for the thread's own element.
bool ThreadAxes::testsDatum(const Expr &Condition) const {
  const auto *Test = dyn_cast<BinaryOperator>(Condition.IgnoreParenImpCasts());
  const auto IsOwn = [&](const Expr *E) {
    return isa<ArraySubscriptExpr>(E->IgnoreParenImpCasts()) && of(E).On.any();
  };
  if (!Test)
    return IsOwn(&Condition);
  return Test->isEqualityOp() &&
         ((IsOwn(Test->getLHS()) && isUniform(*Test->getRHS())) ||
          (IsOwn(Test->getRHS()) && isUniform(*Test->getLHS())));
}

bool ThreadAxes::isRunByManyThreads(const Update &U) const {
  return letManyPass(U, /*MayPickFirst=*/false);
}

bool ThreadAxes::isRunByManyBlocks(const Update &U) const {
  return letManyPass(U, /*MayPickFirst=*/true);
}

bool ThreadAxes::letManyPass(const Update &U, bool MayPickFirst) const {
  // Nobody counts what can match only once.
  const bool Counts = !U.Value || constantValueOf(*U.Value, P.context()) == 1;
  unsigned DataTests = 0;
  for (auto Pending = U.Guards; !Pending.empty();) {
    const auto [Condition, Holds, MayPickOne] = Pending.pop_back_val();
    const auto *Test =
        dyn_cast<BinaryOperator>(Condition->IgnoreParenImpCasts());
    if (Test && Test->isLogicalOp()) {
      Pending.append({{Test->getLHS(), Holds, MayPickOne},
                      {Test->getRHS(), Holds, MayPickOne}});
      continue;
    }
    if (MayPickOne && !passesMany(Condition)) {
      if (Counts && testsDatum(*Condition))
        ++DataTests;
      else if (!MayPickFirst || !picksFirstThread(*Condition))
        return false;
      continue;
    }
    if (!Test || !Test->isRelationalOp() || constantValueOf(*Test, P.context()))
      return false;
    const Expr *Smaller = Test->getLHS(), *Larger = Test->getRHS();
    if (Holds != llvm::is_contained({BO_LT, BO_LE}, Test->getOpcode()))
      std::swap(Smaller, Larger);
    const auto IsDatum = [](const Expr *E) {
      return E->getType()->isFloatingType() ||
             isa<ArraySubscriptExpr>(E->IgnoreParenImpCasts());
    };
    if (IsDatum(Smaller) || IsDatum(Larger))
      ++DataTests;
    else if (!isBoundForMany(*Larger))
      return false;
  }
  return DataTests < 2;
}

} // namespace gpulambda
