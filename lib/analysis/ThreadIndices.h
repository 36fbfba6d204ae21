// The variables that tell a thread where it is in its launch.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

struct ThreadIndex {
  enum Variable : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim } Of;
  /// 0 for x.
  unsigned Axis;

  /// The blockDim of a threadIdx, or the gridDim of a blockIdx.
  ThreadIndex size() const {
    return {Of == ThreadIdx ? BlockDim : GridDim, Axis};
  }

  bool operator==(const ThreadIndex &Other) const {
    return Of == Other.Of && Axis == Other.Axis;
  }
};

/// Empty unless \p E is such as "threadIdx.x".
std::optional<ThreadIndex> asThreadIndex(const Expr &E);

/// If \p Number is a thread's index in its block or grid, and so takes every
/// value up to its last: the sizes whose product is the number of its values.
SmallVector<ThreadIndex, 2> sizesCountedBy(const Expr &Number,
                                           const Program &P);

} // namespace gpulambda
