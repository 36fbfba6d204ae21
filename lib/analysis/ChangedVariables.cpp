#include "analysis/ChangedVariables.h"

namespace gpulambda {
namespace {

/// The local variables that are not only read.
struct ChangedVariables {
  explicit ChangedVariables(const Program &P) {
    for (const FunctionDecl *F : P.functions())
      forEachEvaluatedStmt(*F, Lambdas::Skip, [&](const Stmt &S) {
        const VarDecl *Var = asVariable(S);
        if (!Var)
          return;
        const Stmt *User = P.parentOf(S);
        while (isa_and_nonnull<ParenExpr>(User) ||
               (isa_and_nonnull<MemberExpr>(User) &&
                isa<FieldDecl>(cast<MemberExpr>(User)->getMemberDecl())))
          User = P.parentOf(*User);
        if (!isReadingCast(User))
          All.insert(Var);
      });
  }
  llvm::DenseSet<const Decl *> All;
};

} // namespace

bool keepsFirstValue(const VarDecl &Var, const Program &P) {
  return Var.getInit() && !isa<ParmVarDecl>(Var) &&
         (Var.getType().isConstQualified() ||
          (Var.hasLocalStorage() && !Var.getType()->isReferenceType() &&
           !P.get<ChangedVariables>().All.contains(&Var)));
}

} // namespace gpulambda
