// The extents and strides that a Kokkos view has when the program runs.
#pragma once

#include "libraries/KokkosTraits.h"

namespace gpulambda {

/// A number, or a variable that never changes plus a number.
struct Extent {
  int64_t Offset = 0;
  const VarDecl *Symbol = nullptr;
  const Frame *In = nullptr;

  std::string spelled() const;
};

/// One for each dimension; empty where it is not known.
using Extents = SmallVector<std::optional<Extent>, 4>;

struct Shape {
  Extents Sizes;
  /// The subview that leaves gaps between the elements, if one certainly does.
  const Expr *Gaps = nullptr;
  /// The layout of the view that it is taken from.
  Layout TakenFrom = Layout::Unknown;
};

Shape shapeOf(const Term &View, const Program &P);

/// Those that the type of a view fixes.
Extents staticExtentsOf(QualType View);

/// The extents that \p C gives to a view's constructor. Empty for any other
/// call, and for a view of a type that adds dimensions of its own.
Extents givenExtents(const Call &C, const Frame *In, const Program &P);

/// A dimension in which \p A and \p B certainly differ.
std::optional<unsigned> firstDifference(const Extents &A, const Extents &B);

/// \p E without the implicit conversion of one view to another, which may have
/// failed.
const Expr *unconverted(const Expr *E);

/// The destination and the source, if \p S is a deep_copy between views.
std::optional<std::pair<const Expr *, const Expr *>> asDeepCopy(const Stmt &S);

/// Whether the code asks about a shape before it comes to \p S.
bool isChosenByShape(const Stmt &S, const Frame *In, const Program &P);

/// Whether the arguments of the call \p In may keep it from coming to \p S.
bool isChosenByParameter(const Stmt &S, const Frame *In, const Program &P);

} // namespace gpulambda
