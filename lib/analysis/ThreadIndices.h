// The variables that tell a thread where it is in its launch.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

struct ThreadIndex {
  enum Variable : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim } Of;
  /// 0 for x.
  unsigned Axis;

  bool operator==(const ThreadIndex &Other) const {
    return Of == Other.Of && Axis == Other.Axis;
  }
};

/// Empty unless \p E is such as "threadIdx.x".
std::optional<ThreadIndex> asThreadIndex(const Expr &E);

} // namespace gpulambda
