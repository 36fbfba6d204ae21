// The copies of Kokkos views that fail between the host and a GPU.
#pragma once

#include "libraries/KokkosShapes.h"

namespace gpulambda {

/// A deep_copy between host and device that is no copy of one block.
struct ImpossibleCopy {
  const Expr *Site;
  /// The subview that has gaps; null if the layouts differ.
  const Expr *Subview;
  Layout To, From;
};

std::vector<ImpossibleCopy> findImpossibleCopies(const Program &P);

} // namespace gpulambda
