// Compares a launch with the bounds by which its kernel keeps threads off the
// end of the data.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

struct GridMistake {
  enum Kind : uint8_t {
    /// There are Threads along the Axis, for Elements.
    TooFewThreads,
    /// A block has Threads along the Axis, and is counted for Elements.
    CountedForLargerBlocks,
    /// The blocks along the Axis are counted from the bound of another.
    CountedForOtherAxis,
    /// The test lets a thread pass that is within the bound of one axis only.
    TestsEitherAxis,
  } Is;
  unsigned Axis;
  /// The kernel's.
  const Expr *Test;
  int64_t Threads = 0, Elements = 0;
};

std::optional<GridMistake> gridMistakeIn(const CUDAKernelCallExpr &Launch,
                                         const Program &P);

} // namespace gpulambda
