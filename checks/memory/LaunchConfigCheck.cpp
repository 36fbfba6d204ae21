#include "checks/memory/LaunchConfigCheck.h"
#include "analysis/ChangedVariables.h"
#include "analysis/Dimensions.h"
#include "analysis/MemoryCalls.h"
#include "analysis/WrittenSizes.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "checks/memory/GridCoverage.h"
#include "checks/memory/SwappedLaunch.h"
#include "edit/Arguments.h"
#include "support/LaunchLimits.h"

namespace gpulambda {

using flow::Location;
using flow::Problem;

static bool isOfSharedMemory(const flow::Violation &V) {
  return V.Is == Problem::NoSharedSize || V.Is == Problem::CountAsSharedSize ||
         V.Is == Problem::ElementsAsSharedSize;
}

static bool matches(const flow::Violation &V) {
  return isOfSharedMemory(V) ||
         llvm::is_contained({Problem::BlockTooLarge,
                             Problem::GridAndBlockSwapped, Problem::EmptyLaunch,
                             Problem::SharedTooSmall},
                            V.Is);
}

static Location launchOf(const flow::Violation &V) {
  if (V.Is == Problem::SharedTooSmall)
    return V.Use[crossingOf(V)].At;
  return (isOfSharedMemory(V) ? V.Cause : V.Use).back().At;
}

static std::optional<MemoryRule::Key> keyOf(const flow::Violation &V) {
  return MemoryRule::Key{launchOf(V).position(), {}};
}

/// The type of the elements of \p Kernel's dynamic shared memory, if any code
/// can name it.
static std::string sharedElementOf(const FunctionDecl &Kernel,
                                   const Program &P) {
  const QualType Element = dynamicSharedElementOf(writtenForm(Kernel), P);
  return !Element.isNull() && isa<BuiltinType>(Element)
             ? spell(Element, P.context())
             : "";
}

static NumberedFixes fixesFor(const Expr &E, const Program &P) {
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&E);
  const CallExpr *Config = Launch ? Launch->getConfig() : nullptr;
  if (!Config || Config->getNumArgs() < 3 || !Launch->getDirectCallee())
    return {};
  NumberedFixes All = {
      {SwapEnds, swapExprs(*Config->getArg(0), *Config->getArg(1), P)}};
  if (!isa<CXXDefaultArgExpr>(Config->getArg(2)))
    All.emplace_back(
        CountToBytes,
        multiplyBySizeof(*Config->getArg(2),
                         sharedElementOf(*Launch->getDirectCallee(), P), P));
  return All;
}

static std::string problemOf(const flow::Violation &V) {
  switch (V.Is) {
  case Problem::EmptyLaunch:
    return V.Found ? "an empty block, so the launch fails"
                   : "an empty grid, so the launch fails";
  case Problem::NoSharedSize:
    return "no dynamic shared memory, but it uses an 'extern __shared__' "
           "array; give its size in bytes as the third value of the launch";
  case Problem::CountAsSharedSize:
    return "one byte of dynamic shared memory for each thread; multiply by the "
           "size of an element";
  case Problem::ElementsAsSharedSize:
    return "a number of elements as the size of its dynamic shared memory, "
           "which is in bytes; multiply by the size of an element";
  default:
    return std::to_string(V.Found) + " threads in a block, but " +
           (V.Limit < MostThreadsInBlock ? "its __launch_bounds__ allow "
                                         : "a block has at most ") +
           std::to_string(V.Limit) +
           (V.Is == Problem::GridAndBlockSwapped
                ? "; the grid comes first, and then the block"
                : "");
  }
}

static Remarks describe(const Mistake &M) {
  const flow::Violation &V = M.first();
  const Location Launch = launchOf(V);
  if (V.Is == Problem::SharedTooSmall) {
    Remarks Story = {
        {Launch, (V.Use.size() > 1 ? quoted(Launch.name(), "this kernel")
                                   : "device code") +
                     " indexes the shared array " +
                     quoted(V.Use.back().At.name()) + beyondItsEnd(V)}};
    M.noteUses(Story, "indexed here");
    return Story;
  }
  Remarks Story = {{Launch, quoted(Launch.name(), "this kernel") +
                                " is launched with " + problemOf(V)}};
  M.noteUses(Story, "the shared memory is used here");
  if (isOfSharedMemory(V) && V.Is != Problem::NoSharedSize)
    addFix(Story, Launch, CountToBytes,
           /*IsSafe=*/V.Is == Problem::CountAsSharedSize, "multiply here");
  if (V.Is == Problem::GridAndBlockSwapped)
    addFix(Story, Launch, SwapEnds, /*IsSafe=*/false,
           "swap the grid and the block");
  return Story;
}

const MemoryRule LaunchConfigRule{"gpu-lambda-launch-config", matches, describe,
                                  keyOf, fixesFor};

static const RegisterCheck<LaunchConfigCheck> Registration(
    LaunchConfigRule.Check,
    "A kernel is launched with too large a block, too small a grid, "
    "or too little shared memory.");

void LaunchConfigCheck::checkAxis(const Call &Launch, const Expr &Size,
                                  unsigned Axis, StringRef Of, int64_t Limit,
                                  const Program &P) {
  const auto Parts = dimensionsOf(Size, P);
  const int64_t Extent =
      Axis < Parts.size() ? fixedValueOf(*Parts[Axis], P).value_or(1) : 1;
  if (Extent > Limit && isFirstAt(Launch.Site->getBeginLoc()))
    diag(Launch.Site->getBeginLoc(),
         "'%0' is launched with a %1 of %2 along %select{x|y|z}3, but the "
         "limit there is %4, so the launch fails")
        << displayName(*Launch.Callee) << Of << Extent << Axis << Limit;
}

void LaunchConfigCheck::checkCommas(const Expr &Size, const Program &P) {
  const auto Parts = dimensionsOf(Size, P);
  const auto *List = dyn_cast_or_null<BinaryOperator>(
      Parts.empty() ? nullptr : Parts[0]->IgnoreParenImpCasts());
  if (!List || !List->isCommaOp() ||
      List->getLHS()->HasSideEffects(P.context()) ||
      !List->getLHS()->getType()->isArithmeticType() ||
      !isFirstAt(List->getBeginLoc()))
    return;
  diag(List->getBeginLoc(), "these commas are operators, so the launch gets "
                            "only the last number; write 'dim3(...)'");
}

/// In "ceil(n / 256)" the division has rounded down already.
void LaunchConfigCheck::checkRounding(const Expr &Grid, const Program &P) {
  for (const Expr *Part : dimensionsOf(Grid, P)) {
    const auto *Up = dyn_cast<CallExpr>(&definitionOf(*Part, P));
    const BinaryOperator *Ratio = Up ? divisionRoundedUpBy(*Up) : nullptr;
    if (!Ratio || Up->isInstantiationDependent() ||
        !Ratio->getType()->isIntegerType() ||
        operandsOf(definitionOf(*Ratio->getLHS(), P), {BO_Add, BO_Sub}).size() >
            1)
      continue;
    const std::optional<int64_t> Size = fixedValueOf(*Ratio->getLHS(), P),
                                 Threads = fixedValueOf(*Ratio->getRHS(), P);
    if (Threads != 1 && !(Size && Threads > 0 && *Size % *Threads == 0) &&
        isFirstAt(Ratio->getOperatorLoc()))
      diag(Ratio->getOperatorLoc(),
           "this division of integers rounds down before '%0' can round up, so "
           "the grid lacks its last block unless the division is exact; write "
           "'(n + d - 1) / d'")
          << nameOf(Up->getDirectCallee());
  }
}

void LaunchConfigCheck::checkCoverage(const CUDAKernelCallExpr &Launch,
                                      const Program &P) {
  const std::optional<GridMistake> Found = gridMistakeIn(Launch, P);
  if (!Found)
    return;
  if (Found->Is == GridMistake::TestsEitherAxis) {
    if (!isFirstAt(Found->Test->getExprLoc()))
      return;
    diag(Found->Test->getExprLoc(),
         "this test lets a thread pass that is beyond the bound of only one "
         "axis; use '%0'")
        << (cast<BinaryOperator>(Found->Test)->getOpcode() == BO_LAnd ? "||"
                                                                      : "&&");
    note(Launch.getBeginLoc(),
         "launched here, with such threads at the edge of the grid");
  } else if (isFirstAt(Launch.getBeginLoc())) {
    diag(Launch.getBeginLoc(),
         "'%0' leaves some elements out: %select{it has %3 threads along %2 "
         "for %4 elements|its grid is counted for blocks of %4 threads along "
         "%2, but they have %3|its blocks along %2 are counted from the size "
         "of another axis}1")
        << displayName(*Launch.getDirectCallee()) << unsigned(Found->Is)
        << StringRef("xyz").substr(Found->Axis, 1) << Found->Threads
        << Found->Elements;
    note(Found->Test->getExprLoc(),
         "the kernel takes one element for each thread, up to this bound");
  }
}

/// Such a callee may lay other types over the shared memory.
static bool handsOnPointers(const FunctionDecl &Kernel) {
  return containsStmt(Kernel.getBody(), Lambdas::Skip, [](const Stmt &S) {
    const std::optional<Call> C = asCall(S);
    return C && !isLibraryCode(*C->Callee) &&
           llvm::any_of(C->Args, [](const Expr *Arg) {
             return Arg->getType()->isPointerType();
           });
  });
}

void LaunchConfigCheck::checkSharedUnit(const Call &Launch, const Expr &Bytes,
                                        const Program &P) {
  const QualType Element = dynamicSharedElementOf(*Launch.Callee, P);
  if (Element.isNull() || !Element->isArithmeticType() ||
      castsPointers(*Launch.Callee) || handsOnPointers(*Launch.Callee))
    return;
  const auto Terms = operandsOf(definitionOf(Bytes, P), BO_Add);
  for (const Expr *Term : Terms) {
    const auto Factors = writtenFactorsOf(*Term, P);
    const UnaryExprOrTypeTraitExpr *Sizeof = onlySizeofAmong(Factors);
    if (!Sizeof)
      continue;
    const QualType Measured = Sizeof->getTypeOfArgument();
    const uint32_t Given = sizeOf(Measured, P.context()),
                   Needed = sizeOf(Element, P.context());
    // As in 2 * n * sizeof(float), which may be meant for doubles.
    const auto MakesUp = [&](const Expr *Factor) {
      const int64_t Value = fixedValueOf(*Factor, P).value_or(0);
      return !asSizeof(Factor) && Value > 1 && Value < WarpSize &&
             Value * Given % Needed == 0;
    };
    // Some integers may only be padding.
    if ((Terms.size() > 1 ? Measured->isFloatingType()
                          : Measured->isArithmeticType()) &&
        Given > 1 && Given < Needed && llvm::none_of(Factors, MakesUp) &&
        isFirstAt(Sizeof->getBeginLoc()))
      diag(Sizeof->getBeginLoc(),
           "this size of the dynamic shared memory is worked out from that of "
           "'%0', but '%1' has elements of '%2' there")
          << spell(Measured, P.context()) << displayName(*Launch.Callee)
          << spell(Element.getCanonicalType(), P.context());
  }
}

/// All dynamic shared arrays start at one address.
void LaunchConfigCheck::checkSharedArrays(const FunctionDecl &Kernel,
                                          const Program &P) {
  const ArraySubscriptExpr *Last = nullptr;
  forEachEvaluatedStmt(Kernel, Lambdas::Skip, [&](const Stmt &S) {
    const auto *Store = dyn_cast<BinaryOperator>(&S);
    const auto *Element = Store && Store->getOpcode() == BO_Assign
                              ? dyn_cast<ArraySubscriptExpr>(Store->getLHS())
                              : nullptr;
    const Expr *Array =
        Element ? Element->getBase()->IgnoreParenImpCasts() : nullptr;
    if (!Array || !isDynamicShared(*Array))
      return;
    const ArraySubscriptExpr *Earlier = std::exchange(Last, Element);
    const auto *Block = dyn_cast_or_null<CompoundStmt>(P.parentOf(S));
    if (Earlier && Block && Block->body_front() != Store &&
        *std::prev(llvm::find(Block->body(), Store)) == P.parentOf(*Earlier) &&
        namedVariable(Earlier->getBase()) != asVariable(*Array) &&
        spellingOf(*Earlier->getIdx(), P) ==
            spellingOf(*Element->getIdx(), P) &&
        isFirstAt(Element->getBeginLoc()))
      diag(Element->getBeginLoc(),
           "this overwrites %0, since all 'extern __shared__' arrays start at "
           "one address; declare one array, and take the others as parts of it")
          << namedVariable(Earlier->getBase());
  });
}

void LaunchConfigCheck::checkProgram(const Program &P) {
  for (const FunctionDecl *F : P.functions())
    if (annotationOf(*F).Kernel && !F->isDependentContext())
      checkSharedArrays(*F, P);

  for (const CallSite &C : P.calls()) {
    const auto *Launch = dyn_cast<CUDAKernelCallExpr>(C.Site);
    const CallExpr *Config = Launch ? Launch->getConfig() : nullptr;
    if (!Config || Config->getNumArgs() < 2)
      continue;
    const Expr &Grid = *Config->getArg(0), &Block = *Config->getArg(1);
    checkRounding(Grid, P);
    checkCoverage(*Launch, P);
    checkCommas(Grid, P);
    checkCommas(Block, P);
    if (Config->getNumArgs() > 2 && !Launch->isInstantiationDependent())
      checkSharedUnit(C, *Config->getArg(2), P);
    if (!P.dialect().HasHipRuntime) {
      checkAxis(C, Block, 2, "block", DeepestBlock, P);
      for (const unsigned Axis : {1, 2})
        checkAxis(C, Grid, Axis, "grid", TallestGrid, P);
    }
    if (!areSwapped(Grid, Block, P) || !isFirstAt(Launch->getBeginLoc()))
      continue;
    diag(Launch->getBeginLoc(),
         "'%0' is launched with a fixed grid and a block that grows with the "
         "data, so the launch fails beyond %1 threads; the grid comes first, "
         "and then the block")
        << displayName(*C.Callee) << MostThreadsInBlock;
    note(Grid.getBeginLoc(), "swap the grid and the block")
        << swapExprs(Grid, Block, P);
  }
  reportFlow(LaunchConfigRule, P);
}

} // namespace gpulambda
