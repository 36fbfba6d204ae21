#include "analysis/ChangedVariables.h"
#include "ast/Parents.h"

namespace gpulambda {
namespace {

/// Where local variables are not only read.
class ChangedVariables {
public:
  explicit ChangedVariables(const Program &P) : P(P) {}

  ArrayRef<const Stmt *> changesOf(const VarDecl &Local) {
    const FunctionDecl *Owner = enclosingFunction(Local);
    if (Owner && Read.insert(Owner).second)
      forEachEvaluatedStmt(*Owner, Lambdas::Enter, [&](const Stmt &S) {
        if (const VarDecl *Var = asVariable(S); Var && !isOnlyRead(S))
          All[Var].push_back(&S);
      });
    const auto Found = All.find(&Local);
    return Found == All.end() ? ArrayRef<const Stmt *>() : Found->second;
  }

private:
  bool isOnlyRead(const Stmt &Name) const {
    const Stmt *User = P.parentOf(Name);
    while (isa_and_nonnull<ParenExpr>(User) ||
           (isa_and_nonnull<MemberExpr>(User) &&
            isa<FieldDecl>(cast<MemberExpr>(User)->getMemberDecl())))
      User = P.parentOf(*User);
    return isReadingCast(User);
  }

  const Program &P;
  llvm::DenseSet<const Decl *> Read;
  llvm::DenseMap<const Decl *, SmallVector<const Stmt *, 1>> All;
};

/// The right side, if \p Name is the left of an assignment.
const Expr *valueAssignedTo(const Stmt &Name, const Program &P) {
  const Stmt *User = P.parentOf(Name);
  if (const auto *Plain = dyn_cast_or_null<BinaryOperator>(User))
    return Plain->getOpcode() == BO_Assign ? Plain->getRHS() : nullptr;
  const auto *Overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(User);
  return Overloaded && Overloaded->getOperator() == OO_Equal &&
                 Overloaded->getArg(0) == &Name &&
                 Overloaded->getDirectCallee() &&
                 Overloaded->getDirectCallee()->isTrivial()
             ? Overloaded->getArg(1)
             : nullptr;
}

/// What \p Change is assigned, if that is all of the statement \p S.
const Expr *valueSetBy(const Stmt &S, const Stmt &Change, const Program &P) {
  const auto *Whole = dyn_cast<Expr>(&S);
  return Whole && Whole->IgnoreImplicit() == P.parentOf(Change)
             ? valueAssignedTo(Change, P)
             : nullptr;
}

} // namespace

ArrayRef<const Stmt *> changesOf(const VarDecl &Local, const Program &P) {
  return P.get<ChangedVariables>().changesOf(Local);
}

bool isChangedWithin(const VarDecl &Var, const Stmt &Part, const Program &P) {
  return llvm::any_of(changesOf(Var, P), [&](const Stmt *Change) {
    return encloses(Part, *Change, P);
  });
}

const Expr *reachingValueOf(const Expr &Name, const Program &P) {
  const VarDecl *Var = asVariable(Name);
  if (!Var || keepsFirstValue(*Var, P))
    return Var ? Var->getInit() : nullptr;
  if (!Var->isLocalVarDecl() || !Var->hasLocalStorage() ||
      Var->getType()->isReferenceType() ||
      (Var->getInit() && Var->getInit()->getType().isNull()))
    return nullptr;
  const SmallVector<const Stmt *> Changes(changesOf(*Var, P));
  // After any other change, an alias or a lambda may change it anywhere.
  if (!llvm::all_of(Changes, [&](const Stmt *Change) {
        return valueAssignedTo(*Change, P) &&
               !cast<DeclRefExpr>(Change)->refersToEnclosingVariableOrCapture();
      }))
    return nullptr;
  const auto ChangeIn = [&](const Stmt &S) {
    const auto *Found = llvm::find_if(
        Changes, [&](const Stmt *Change) { return encloses(S, *Change, P); });
    return Found == Changes.end() ? nullptr : *Found;
  };
  for (const Stmt *Inner = &Name; const Stmt *Outer = P.parentOf(*Inner);
       Inner = Outer) {
    if (isa<LambdaExpr, LabelStmt, SwitchStmt>(Outer) ||
        (isLoop(Outer) && ChangeIn(*Outer)))
      return nullptr;
    SmallVector<const Stmt *> Before(Outer->child_begin(),
                                     llvm::find(Outer->children(), Inner));
    for (const Stmt *S : llvm::reverse(Before)) {
      if (const Stmt *Change = S ? ChangeIn(*S) : nullptr)
        return isa<CompoundStmt>(Outer) ? valueSetBy(*S, *Change, P) : nullptr;
      if (isa_and_nonnull<LabelStmt>(S))
        return nullptr;
      if (const auto *Declared = dyn_cast_or_null<DeclStmt>(S);
          Declared && llvm::is_contained(Declared->decls(), Var))
        return Var->getInit();
    }
  }
  return nullptr;
}

bool keepsFirstValue(const VarDecl &Var, const Program &P) {
  // An initialiser with an error may have no type.
  return Var.getInit() && !Var.getInit()->getType().isNull() &&
         !isa<ParmVarDecl>(Var) &&
         (Var.getType().isConstQualified() ||
          (Var.hasLocalStorage() && !Var.getType()->isReferenceType() &&
           changesOf(Var, P).empty()));
}

} // namespace gpulambda
