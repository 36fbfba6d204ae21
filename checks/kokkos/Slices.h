// Subviews and slices, and the views that they meet.
#pragma once

#include "libraries/Views.h"

namespace gpulambda {

/// A view of fixed rank that a slice is given to.
struct Destination {
  /// Such as "assigned to".
  StringRef Relation;
  unsigned Rank;
  SourceLocation Loc;
  /// The variable that the slice initialises, if it does.
  const VarDecl *Variable = nullptr;
};

struct SliceUse {
  Slice Made;
  SmallVector<Destination, 1> Destinations;
};

/// Also those in instances that clang dropped because of the mistake.
std::vector<SliceUse> findSlices(const Program &P);

} // namespace gpulambda
