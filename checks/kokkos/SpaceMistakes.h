// Uses of Kokkos views from the side that cannot reach their memory.
#pragma once

#include "libraries/KokkosShapes.h"

namespace gpulambda {

/// A view is indexed where its memory cannot be read.
struct ForeignAccess {
  const Expr *Site;
  /// Null if the view has no name.
  const DeclaratorDecl *View;
  /// Where the code runs.
  Space Side;
  /// The pattern that runs the code, if one does.
  const Expr *Pattern;
  /// The function that holds the access, and the call that leads into it.
  const FunctionDecl *Function;
  const Expr *Entry;
};

/// A deep_copy between host and device that is no copy of one block.
struct ImpossibleCopy {
  const Expr *Site;
  /// The subview that has gaps; null if the layouts differ.
  const Expr *Subview;
  Layout To, From;
};

std::vector<ForeignAccess> findForeignAccesses(const Program &P);
std::vector<ImpossibleCopy> findImpossibleCopies(const Program &P);

} // namespace gpulambda
