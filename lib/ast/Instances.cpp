#include "ast/Instances.h"
#include "ast/Parents.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

static bool isKnown(QualType Type) {
  return !Type.isNull() && !Type->isDependentType() && !Type->isUndeducedType();
}

/// An instance's declarations keep the places of those they were made from.
static QualType typeAt(SourceLocation Place, const DeclContext &Scope) {
  SmallVector<const Decl *> Members(Scope.decls());
  if (const auto *F = dyn_cast<FunctionDecl>(&Scope))
    append_range(Members, F->parameters());
  for (const Decl *D : Members) {
    const auto *Value = dyn_cast<ValueDecl>(D);
    if (Value && Value->getLocation() == Place && isKnown(Value->getType()))
      return Value->getType();
    if (Scope.isFunctionOrMethod()
            ? isa<CXXRecordDecl>(D)
            : isLambdaCallOperator(dyn_cast<DeclContext>(D)))
      if (const QualType Inner = typeAt(Place, *cast<DeclContext>(D));
          !Inner.isNull())
        return Inner;
  }
  return {};
}

QualType typeIn(const ValueDecl &D, const FunctionDecl *Instance) {
  if (isKnown(D.getType()))
    return D.getType();
  if (!Instance || D.isParameterPack())
    return {};
  if (isa<FieldDecl>(D))
    return Instance->getDeclContext()->isRecord()
               ? typeAt(D.getLocation(), *Instance->getDeclContext())
               : QualType();
  const FunctionDecl &Written = writtenForm(*Instance);
  if (const auto *Param = dyn_cast<ParmVarDecl>(&D);
      Param && is_contained(Written.parameters(), Param) &&
      Written.getNumParams() == Instance->getNumParams())
    return Instance->getParamDecl(Param->getFunctionScopeIndex())->getType();
  if (const auto *Var = dyn_cast<VarDecl>(&D); Var && Var->isInitCapture())
    if (const VarDecl *Source = namedVariable(Var->getInit()))
      if (const QualType Type = typeIn(*Source, Instance); !Type.isNull())
        return Type.getNonReferenceType().getUnqualifiedType();
  return typeAt(D.getLocation(), *Instance);
}

QualType typeIn(const Expr &E, const FunctionDecl *Instance) {
  const Expr *Bare = stripCopies(&E);
  if (isKnown(Bare->getType()))
    return Bare->getType();
  const ValueDecl *Named = namedVariable(Bare);
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    Named = Member->getMemberDecl();
  const QualType Type = Named ? typeIn(*Named, Instance) : QualType();
  return Type.isNull() ? Type : Type.getNonReferenceType();
}

const FunctionDecl &outermostFunction(const FunctionDecl &F) {
  const FunctionDecl *Outer =
      isLambdaCallOperator(&F) ? enclosingFunction(F) : nullptr;
  return Outer ? outermostFunction(*Outer) : F;
}

static size_t countWrittenInitialisers(const FunctionDecl &F) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F);
  return Constructor
             ? llvm::count_if(Constructor->inits(),
                              std::mem_fn(&CXXCtorInitializer::isWritten))
             : 0;
}

/// Whether clang dropped code of \p Instance for an error: its body, or the
/// initialiser of a member.
static bool lostCode(const FunctionDecl &Instance) {
  return Instance.isInvalidDecl() ||
         countWrittenInitialisers(Instance) <
             countWrittenInitialisers(writtenForm(Instance));
}

SmallVector<const FunctionDecl *> instancesToRead(const FunctionDecl &F,
                                                  const Program &P) {
  const FunctionDecl &Outer = outermostFunction(F);
  if (!F.isDependentContext() || !Outer.isDependentContext())
    return {nullptr};
  SmallVector<const FunctionDecl *> Found;
  for (const FunctionDecl *Instance : P.instancesOf(Outer))
    if (lostCode(*Instance) || &F != &Outer)
      Found.push_back(Instance);
  return Found;
}

bool isInUndecidedBranch(const Stmt &S, const Program &P) {
  for (const Stmt *Outer : outwardsFrom(S, P))
    if (const auto *If = dyn_cast<IfStmt>(Outer);
        If && If->isConstexpr() && If->getCond()->isValueDependent())
      return true;
  return false;
}

bool branchesOnItsArguments(const FunctionDecl &F, const Program &P) {
  return F.isTemplateInstantiation() &&
         containsStmt(F, Lambdas::Enter, [&](const Stmt &S) {
           const auto *If = dyn_cast<IfStmt>(&S);
           const auto *Switch = dyn_cast<SwitchStmt>(&S);
           const Expr *Condition = If       ? If->getCond()
                                   : Switch ? Switch->getCond()
                                            : nullptr;
           return Condition && (constantValueOf(*Condition, P.context()) ||
                                containsStmt(Condition, Lambdas::Skip,
                                             llvm::IsaPred<CXXTypeidExpr>));
         });
}

} // namespace gpulambda
