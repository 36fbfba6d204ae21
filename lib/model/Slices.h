// Subviews and slices, and the views that they meet.
#pragma once

#include "model/Program.h"

namespace gpulambda {

/// A Kokkos subview or a MatX slice.
struct Slice {
  const Expr *Site = nullptr;
  /// "subview" or "slice".
  StringRef Noun;
  const Expr *Source = nullptr;
  QualType SourceType;
  unsigned SourceRank = 0;
  /// One for each dimension, if the slice is right.
  SmallVector<const Expr *, 4> Args;
  /// The positions in Args that drop their dimension.
  SmallVector<unsigned, 4> Dropped;
  /// The rank that the slice itself states, as in slice<N>.
  std::optional<unsigned> StatedRank;
  /// Whether it may be assigned to a view of higher rank.
  bool Broadcasts = false;

  unsigned rank() const { return Args.size() - Dropped.size(); }
};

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
