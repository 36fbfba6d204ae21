#include "analysis/RaisedFlags.h"
#include "analysis/Dimensions.h"
#include "ast/Parents.h"

namespace gpulambda {

/// How many local variables are followed to their values.
static constexpr unsigned VariablesFollowed = 2;

static bool readsData(const Expr &Value, unsigned Depth, const Program &P) {
  return containsStmt(&Value, Lambdas::Skip, [&](const Stmt &S) {
    if (const auto *Member = dyn_cast<MemberExpr>(&S))
      return Member->isArrow() && !Member->isImplicitAccess();
    if (!isa<DeclRefExpr>(S))
      return isa<ArraySubscriptExpr>(S) || isDereference(&S);
    const Expr &Defined = definitionOf(cast<Expr>(S), P);
    return &Defined != &S && Depth && readsData(Defined, Depth - 1, P);
  });
}

std::optional<bool> valueRaisedBy(const BinaryOperator &E, const Program &P) {
  const Expr &Target = *E.getLHS()->IgnoreParens(),
             &Value = *E.getRHS()->IgnoreParenImpCasts();
  const Expr *Pointer = isDereference(&Target)
                            ? cast<UnaryOperator>(Target).getSubExpr()
                            : nullptr;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Target);
      Element && isWrittenAsZero(*Element->getIdx(), P.context()))
    Pointer = Element->getBase();
  if (!Pointer ||
      !isa<DeclRefExpr, MemberExpr>(Pointer->IgnoreParenImpCasts()) ||
      !Target.getType()->isIntegerType() ||
      !isa<IntegerLiteral, CXXBoolLiteralExpr>(Value))
    return std::nullopt;
  const auto TestsData = [&](const Stmt *Outer) {
    const auto *If = dyn_cast<IfStmt>(Outer);
    return If && If->getCond() &&
           readsData(*If->getCond(), VariablesFollowed, P);
  };
  return llvm::any_of(outwardsFrom(E, P), TestsData)
             ? std::optional(constantValueOf(Value, P.context()) != 0)
             : std::nullopt;
}

} // namespace gpulambda
