#include "checks/memory/BlockCounts.h"
#include "analysis/Dimensions.h"
#include "analysis/WrittenSizes.h"

namespace gpulambda {

static bool isDivision(const Stmt &S) {
  return isa<BinaryOperator>(S) &&
         cast<BinaryOperator>(S).getOpcode() == BO_Div;
}

/// Whether each result is a quotient of its parameters, which no call limits.
static bool onlyDivides(const FunctionDecl &F) {
  const auto IsOfLocalOrCall = [](const Stmt &S) {
    return isa<CallExpr>(S) ||
           (asVariable(S) && !isa<ParmVarDecl>(asVariable(S)));
  };
  return F.getBody() && containsStmt(F.getBody(), Lambdas::Skip, isDivision) &&
         !containsStmt(F.getBody(), Lambdas::Skip, [&](const Stmt &S) {
           return isa<ReturnStmt>(S) &&
                  containsStmt(&S, Lambdas::Skip, IsOfLocalOrCall);
         });
}

static std::optional<BlockCount>
quotientOf(const Expr &Dividend, const Expr &Divisor, const Program &P) {
  const auto *Real = dyn_cast<FloatingLiteral>(Divisor.IgnoreParenCasts());
  const int64_t By = Real ? int64_t(Real->getValueAsApproximateDouble())
                          : fixedValueOf(Divisor, P).value_or(0);
  auto Terms = operandsOf(Dividend, {BO_Add, BO_Sub});
  llvm::erase_if(Terms,
                 [&](const Expr *Term) { return fixedValueOf(*Term, P); });
  if (By < 1 || Terms.empty())
    return std::nullopt;
  return BlockCount{Terms.size() == 1 ? Terms[0] : &Dividend, By};
}

static std::optional<BlockCount> countedBy(const CallExpr &C,
                                           const Program &P) {
  if (const BinaryOperator *Ratio = divisionRoundedUpBy(C))
    return quotientOf(*Ratio->getLHS(), *Ratio->getRHS(), P);
  return C.getNumArgs() == 2 && C.getDirectCallee() &&
                 onlyDivides(*C.getDirectCallee())
             ? quotientOf(*C.getArg(0), *C.getArg(1), P)
             : std::nullopt;
}

std::optional<BlockCount> asBlockCount(const Expr &Number, const Program &P) {
  const Expr &Definition = definitionOf(Number, P);
  if (const auto *C = dyn_cast<CallExpr>(&Definition))
    return countedBy(*C, P);
  const auto *Outer = dyn_cast<BinaryOperator>(&Definition);
  if (!Outer)
    return std::nullopt;
  const auto IsRemainder = [](const Stmt &S) {
    return isa<BinaryOperator>(S) &&
           cast<BinaryOperator>(S).getOpcode() == BO_Rem;
  };
  const auto IsOne = [&](const Expr *Term) {
    return fixedValueOf(*Term, P) == 1 ||
           containsStmt(Term, Lambdas::Skip, IsRemainder);
  };
  const bool AddsOne = Outer->getOpcode() == BO_Add &&
                       (IsOne(Outer->getLHS()) || IsOne(Outer->getRHS()));
  const Expr *Rest = IsOne(Outer->getRHS()) ? Outer->getLHS() : Outer->getRHS();
  const auto *Ratio =
      AddsOne ? dyn_cast<BinaryOperator>(&definitionOf(*Rest, P)) : Outer;
  if (!Ratio || Ratio->getOpcode() != BO_Div)
    return std::nullopt;
  const auto *Sum =
      dyn_cast<BinaryOperator>(Ratio->getLHS()->IgnoreParenCasts());
  return AddsOne || (Sum && Sum->isAdditiveOp())
             ? quotientOf(*Ratio->getLHS(), *Ratio->getRHS(), P)
             : std::nullopt;
}

} // namespace gpulambda
