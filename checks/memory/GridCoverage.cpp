#include "checks/memory/GridCoverage.h"
#include "analysis/ChangedVariables.h"
#include "analysis/Dimensions.h"
#include "analysis/PathTests.h"
#include "analysis/ThreadIndices.h"
#include "analysis/WrittenSizes.h"
#include "ast/Layout.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"
#include "checks/memory/BlockCounts.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace gpulambda {
namespace {

/// A kernel's test "i < n" of the thread's index in the grid.
struct IndexBound {
  unsigned Axis;
  const BinaryOperator *Test;
  /// The launch's argument for n, or n if it is a constant.
  const Expr *Size;
  /// Whether the test holds for the threads within the bound.
  bool HoldsWithin;
};

/// The axis along which \p Number is the thread's index in the grid.
std::optional<unsigned> gridAxisOf(const Expr &Number, const Program &P) {
  const auto Sizes = sizesCountedBy(Number, P);
  return Sizes.size() == 2 ? std::optional(Sizes[0].Axis) : std::nullopt;
}

/// Whether a test other than \p Own bounds \p Index, or a sum that it is in, as
/// where a thread has several elements.
bool isTestedAgain(const VarDecl &Index, const Expr &Own,
                   const FunctionDecl &Kernel, const Program &P) {
  return llvm::any_of(mentionsOf(Index, Kernel, P), [&](const Expr *Name) {
    for (const Stmt *S = Name;
         isa_and_nonnull<CastExpr, ParenExpr, BinaryOperator, DeclRefExpr>(S);
         S = P.parentOf(*S))
      if (const auto *Test = dyn_cast<BinaryOperator>(S);
          Test && Test->isRelationalOp())
        return Test != &Own;
    return false;
  });
}

/// Those that guard the rest of a kernel with one thread for each element.
SmallVector<IndexBound, 3> boundsOf(const CUDAKernelCallExpr &Launch,
                                    const Program &P) {
  const FunctionDecl *Kernel = Launch.getDirectCallee()
                                   ? Launch.getDirectCallee()->getDefinition()
                                   : nullptr;
  const auto *Body =
      dyn_cast_or_null<CompoundStmt>(Kernel ? Kernel->getBody() : nullptr);
  if (!Body || containsStmt(Body, Lambdas::Enter, [](const Stmt &S) {
        return nameOf(asVariable(S)) == "gridDim";
      }))
    return {};
  SmallVector<IndexBound, 3> Found;
  for (const Stmt *S : Body->body()) {
    const auto *If = dyn_cast<IfStmt>(S);
    if (!If || !If->getCond() || If->getElse())
      continue;
    const bool Leaves = testOfExit(*If);
    if (!Leaves && If != Body->body_back())
      continue;
    for (const Expr *Part : operandsOf(*If->getCond(), {BO_LAnd, BO_LOr})) {
      const std::optional<Comparison> Below = asComparison({Part, !Leaves});
      const VarDecl *Index = Below ? asVariable(*Below->Number) : nullptr;
      const std::optional<unsigned> Axis =
          Index ? gridAxisOf(*Below->Number, P) : std::nullopt;
      if (!Axis || isTestedAgain(*Index, *Part, *Kernel, P))
        continue;
      const auto *Param =
          dyn_cast_or_null<ParmVarDecl>(asVariable(*Below->Limit));
      if (Param && changesOf(*Param, P).empty() &&
          Param->getFunctionScopeIndex() < Launch.getNumArgs())
        Found.push_back({*Axis, cast<BinaryOperator>(Part),
                         Launch.getArg(Param->getFunctionScopeIndex()),
                         !Leaves});
      else if (fixedValueOf(*Below->Limit, P))
        Found.push_back(
            {*Axis, cast<BinaryOperator>(Part), Below->Limit, !Leaves});
    }
  }
  return Found;
}

class Coverage {
public:
  Coverage(const CUDAKernelCallExpr &Launch, const Program &P)
      : Launch(Launch), P(P),
        Grid(dimensionsOf(*Launch.getConfig()->getArg(0), P)),
        Block(dimensionsOf(*Launch.getConfig()->getArg(1), P)) {}

  std::optional<GridMistake> judge(const IndexBound &Own) const {
    const std::optional<int64_t> Threads = extentOf(Block, Own.Axis),
                                 Launched = threadsAlong(Own.Axis),
                                 Elements = fixedValueOf(*Own.Size, P);
    // A few threads may only warm the device up.
    if (Launched && Launched < Elements && isGivenAll(*Elements) &&
        threadsAlong(0) > 1)
      return GridMistake{GridMistake::TooFewThreads, Own.Axis, Own.Test,
                         *Launched, *Elements};
    const std::optional<BlockCount> Count = countAlong(Own.Axis);
    if (Count && Threads && *Threads < Count->Divisor &&
        isSameNumber(*Count->Size, *Own.Size))
      return GridMistake{GridMistake::CountedForLargerBlocks, Own.Axis,
                         Own.Test, *Threads, Count->Divisor};
    return std::nullopt;
  }

  std::optional<GridMistake> judge(const IndexBound &Own,
                                   const IndexBound &Other) const {
    const auto *Joint =
        dyn_cast_or_null<BinaryOperator>(userOf<ParenExpr>(*Own.Test, P));
    if (Joint && Joint == userOf<ParenExpr>(*Other.Test, P) &&
        Joint->getOpcode() == (Own.HoldsWithin ? BO_LOr : BO_LAnd) &&
        mayOverhang(Own))
      return GridMistake{GridMistake::TestsEitherAxis, Own.Axis, Joint};
    if (!isSameNumber(*Own.Size, *Other.Size) &&
        isCountedFrom(Own.Axis, *Other.Size) &&
        isCountedFrom(Other.Axis, *Own.Size))
      return GridMistake{GridMistake::CountedForOtherAxis, Own.Axis, Own.Test};
    return std::nullopt;
  }

private:
  std::optional<int64_t> extentOf(ArrayRef<const Expr *> Parts,
                                  unsigned Axis) const {
    if (Axis < Parts.size())
      return fixedValueOf(*Parts[Axis], P);
    return Parts[0]->getType()->isArithmeticType() ? std::optional(1)
                                                   : std::nullopt;
  }

  std::optional<int64_t> threadsAlong(unsigned Axis) const {
    const std::optional<int64_t> Blocks = extentOf(Grid, Axis),
                                 Threads = extentOf(Block, Axis);
    return Blocks > 0 && Threads > 0 ? llvm::checkedMul(*Blocks, *Threads)
                                     : std::nullopt;
  }

  std::optional<BlockCount> countAlong(unsigned Axis) const {
    return Axis < Grid.size() ? asBlockCount(*Grid[Axis], P) : std::nullopt;
  }

  bool isCountedFrom(unsigned Axis, const Expr &Size) const {
    const std::optional<BlockCount> Count = countAlong(Axis);
    return Count && isSameNumber(*Count->Size, Size);
  }

  /// Who rounds up expects a size that is no multiple of the block's.
  bool mayOverhang(const IndexBound &Own) const {
    const std::optional<int64_t> Elements = fixedValueOf(*Own.Size, P);
    return Elements ? threadsAlong(Own.Axis) > Elements
                    : isCountedFrom(Own.Axis, *Own.Size);
  }

  bool isSameNumber(const Expr &One, const Expr &Other) const {
    const auto MayChange = [&](const Stmt &S) {
      const VarDecl *Var = asVariable(S);
      return Var && Var->hasLocalStorage() &&
             Var->getType()->isArithmeticType() &&
             changesOf(*Var, P).size() > !Var->hasInit();
    };
    return areSpelledAlike(&definitionOf(One, P), &definitionOf(Other, P), P) &&
           !containsStmt(&One, Lambdas::Skip, MayChange);
  }

  /// A launch on a part of the data may have the bound of the whole.
  bool isGivenAll(int64_t Elements) const {
    bool HasWhole = false;
    for (const Expr *Arg : Launch.arguments()) {
      if (!Arg->getType()->isPointerType())
        continue;
      if (isa<BinaryOperator, UnaryOperator>(definitionOf(*Arg, P)))
        return false;
      const int64_t Unit =
          sizeOf(Arg->getType()->getPointeeType(), P.context());
      HasWhole |= Unit && fixedSizeOf(*Arg, P).value_or(0) / Unit >= Elements;
    }
    return HasWhole;
  }

  const CUDAKernelCallExpr &Launch;
  const Program &P;
  const SmallVector<const Expr *, 3> Grid, Block;
};

} // namespace

std::optional<GridMistake> gridMistakeIn(const CUDAKernelCallExpr &Launch,
                                         const Program &P) {
  if (Launch.isInstantiationDependent() || Launch.containsErrors())
    return std::nullopt;
  const SmallVector<IndexBound, 3> Bounds = boundsOf(Launch, P);
  const Coverage Of(Launch, P);
  for (const IndexBound &Own : Bounds) {
    if (std::optional<GridMistake> Found = Of.judge(Own))
      return Found;
    for (const IndexBound &Other : Bounds)
      if (std::optional<GridMistake> Found =
              Own.Axis == Other.Axis ? std::nullopt : Of.judge(Own, Other))
        return Found;
  }
  return std::nullopt;
}

} // namespace gpulambda
