#include "checks/memory/SwappedLaunch.h"
#include "analysis/Dimensions.h"
#include "checks/memory/BlockCounts.h"
#include "support/LaunchLimits.h"

namespace gpulambda {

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
    const std::optional<BlockCount> Count =
        Threads ? asBlockCount(**Threads, P) : std::nullopt;
    Covers |= Count && Fixed > 1 && Count->Divisor == Fixed &&
              !mayBeBounded(*Count->Size, P);
  }
  return Covers && Volume <= MostThreadsInBlock && Volume % WarpSize == 0;
}

} // namespace gpulambda
