#include "checks/memory/SwappedLaunch.h"
#include "analysis/Dimensions.h"
#include "support/LaunchLimits.h"

namespace gpulambda {

/// The flow analysis judges such numbers by their values.
static bool isFixed(const Expr &Number, const Program &P) {
  const auto *Binary = dyn_cast<BinaryOperator>(Number.IgnoreParenCasts());
  return Binary ? isFixed(*Binary->getLHS(), P) && isFixed(*Binary->getRHS(), P)
                : fixedValueOf(Number, P).has_value();
}

/// Whether a function compares one of its variables in \p Size with a limit.
static bool mayBeBounded(const Expr &Size, const Program &P) {
  return containsStmt(&Size, Lambdas::Skip, [&](const Stmt &Part) {
    const VarDecl *Var = asVariable(Part);
    const FunctionDecl *Owner = Var ? enclosingFunction(*Var) : nullptr;
    return Owner && containsStmt(*Owner, Lambdas::Enter, [&](const Stmt &S) {
             const auto *Test = dyn_cast<BinaryOperator>(&S);
             return Test && Test->isRelationalOp() &&
                    namedVariable(Test->getLHS()) == Var &&
                    fixedValueOf(*Test->getRHS(), P) > MostThreadsInBlock;
           });
  });
}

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

/// The n of "ceil(n / d)", or of a helper such as "divideUp(n, d)"; may be
/// null.
static const Expr *dividendOf(const CallExpr &C, int64_t Divisor,
                              const Program &P) {
  if (const FunctionDecl *Callee = C.getDirectCallee();
      Callee && C.getNumArgs() == 2)
    return fixedValueOf(*C.getArg(1), P) == Divisor && onlyDivides(*Callee)
               ? C.getArg(0)->IgnoreParenCasts()
               : nullptr;
  const BinaryOperator *Ratio = divisionRoundedUpBy(C);
  if (!Ratio)
    return nullptr;
  const auto *Real =
      dyn_cast<FloatingLiteral>(Ratio->getRHS()->IgnoreParenCasts());
  return (Real ? Real->getValueAsApproximateDouble() == double(Divisor)
               : fixedValueOf(*Ratio->getRHS(), P) == Divisor)
             ? Ratio->getLHS()
             : nullptr;
}

/// As "n / d + 1", "n / d + (n % d != 0)" and "(n + d - 1) / d" do, for an n
/// that is no constant.
static bool roundsUpBy(const Expr &Number, int64_t Divisor, const Program &P) {
  const auto Grows = [&](const Expr *Size) {
    return Size && !isFixed(*Size, P) && !mayBeBounded(*Size, P);
  };
  const Expr &Definition = definitionOf(Number, P);
  if (const auto *C = dyn_cast<CallExpr>(&Definition))
    return Grows(dividendOf(*C, Divisor, P));
  const auto *Outer = dyn_cast<BinaryOperator>(&Definition);
  if (!Outer)
    return false;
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
  if (!Ratio || Ratio->getOpcode() != BO_Div ||
      fixedValueOf(*Ratio->getRHS(), P) != Divisor)
    return false;
  const auto *Sum =
      dyn_cast<BinaryOperator>(Ratio->getLHS()->IgnoreParenCasts());
  return (AddsOne || (Sum && Sum->isAdditiveOp())) && Grows(Ratio->getLHS());
}

bool areSwapped(const Expr &Grid, const Expr &Block, const Program &P) {
  if (Grid.isInstantiationDependent() || Block.isInstantiationDependent())
    return false;
  int64_t Volume = 1;
  bool Covers = false;
  for (auto [Blocks, Threads] :
       llvm::zip_longest(dimensionsOf(Grid, P), dimensionsOf(Block, P))) {
    const int64_t Fixed = Blocks ? fixedValueOf(**Blocks, P).value_or(0) : 1;
    if (Fixed < 1 || Fixed > MostThreadsInBlock)
      return false;
    Volume *= Fixed;
    Covers |= Threads && Fixed > 1 && roundsUpBy(**Threads, Fixed, P);
  }
  return Covers && Volume <= MostThreadsInBlock && Volume % WarpSize == 0;
}

} // namespace gpulambda
