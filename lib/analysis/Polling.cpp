#include "analysis/Polling.h"
#include "analysis/WrittenSizes.h"
#include "ast/ExecutionSpace.h"
#include "ast/Parents.h"

namespace gpulambda {

/// Its condition, and those of the "if (...) break" among its statements.
static SmallVector<const Expr *, 2> exitTestsOf(const Stmt &Loop) {
  const auto *While = dyn_cast<WhileStmt>(&Loop);
  const auto *Do = dyn_cast<DoStmt>(&Loop);
  const auto *For = dyn_cast<ForStmt>(&Loop);
  // A counted loop ends by itself.
  if (!While && !Do && !(For && !For->getCond()))
    return {};
  SmallVector<const Expr *, 2> Tests;
  if (!For)
    Tests.push_back(While ? While->getCond() : Do->getCond());
  const Stmt *Body = While ? While->getBody()
                     : Do  ? Do->getBody()
                           : For->getBody();
  const auto *Block = dyn_cast<CompoundStmt>(Body);
  for (const Stmt *S :
       Block ? ArrayRef<const Stmt *>(Block->body_begin(), Block->body_end())
             : ArrayRef(Body))
    if (const auto *If = dyn_cast<IfStmt>(S);
        If && If->getCond() &&
        containsStmt(If->getThen(), Lambdas::Skip, llvm::IsaPred<BreakStmt>))
      Tests.push_back(If->getCond());
  return Tests;
}

/// Whether running \p S may give a variable of \p Test, or memory that this
/// reads, another value.
static bool mayChange(const Stmt &S, const Expr &Test, const Program &P) {
  const auto IsTested = [&](const Decl *Named) {
    return Named && containsStmt(&Test, Lambdas::Skip, [&](const Stmt &Part) {
             return namedBy(Part) == Named;
           });
  };
  if (const auto *Declared = dyn_cast<DeclStmt>(&S))
    return llvm::any_of(Declared->decls(), IsTested);
  if (const std::optional<Call> C = asCall(S); C && !isLibraryCode(*C->Callee))
    return isa<CUDAKernelCallExpr>(S) || C->Object ||
           llvm::any_of(C->Args, [](const Expr *Arg) {
             return !Arg->getType()->isArithmeticType();
           });
  if (!IsTested(namedBy(S)))
    return false;
  const Stmt &Access =
      withWrappers<ParenExpr, ImplicitCastExpr, MemberExpr, ArraySubscriptExpr>(
          S, P);
  const Stmt *User = P.parentOf(Access);
  const auto *Read = dyn_cast<Expr>(
      isDereference(User) ? &withWrappers<ParenExpr, ImplicitCastExpr>(*User, P)
                          : &Access);
  return !Read->isPRValue() || !Read->getType()->isArithmeticType();
}

ArrayRef<const Expr *> Polling::awaitedBy(const Stmt &Loop) {
  const auto [Known, IsNew] = Awaited.try_emplace(&Loop);
  SmallVector<const Expr *, 0> &Reads = Known->second;
  if (IsNew)
    for (const Expr *Test : exitTestsOf(Loop))
      // A macro may end in "while (false && x)".
      if (!Test->isValueDependent() && !Test->isEvaluatable(P.context()) &&
          !Test->HasSideEffects(P.context()) &&
          !containsStmt(&Loop, Lambdas::Enter,
                        [&](const Stmt &S) { return mayChange(S, *Test, P); }))
        forEachStmt(Test, Lambdas::Skip, [&](const Stmt &S) {
          if (isReadingCast(&S))
            Reads.push_back(cast<Expr>(&S));
        });
  return Reads;
}

bool Polling::isPolled(const Expr &LValue) {
  if (LValue.getType().isVolatileQualified())
    return true;
  for (const Stmt *S = &LValue; S; S = P.parentOf(*S))
    if (isLoop(S) && llvm::any_of(awaitedBy(*S), [&](const Expr *Read) {
          return areSpelledAlike(Read, &LValue, P);
        }))
      return true;
  return false;
}

} // namespace gpulambda
