// Indices that differ between threads, and yet are the same for several.
#pragma once

#include "checks/callables/ThreadAxes.h"

namespace gpulambda {

/// The axes along which threads pick \p Element by the bin of a datum.
Axes binning(const Expr &Element, const ThreadAxes &Code);

/// The axes along which threads pick \p Element by an integer from memory, as
/// in "counts[label[i]]", by which the kernel picks no element that it only
/// reads. The labels may still be a permutation.
Axes labelling(const Expr &Element, const ThreadAxes &Code);

/// The axes along which neighbours share \p Element, as in "x[i / width]".
Axes grouping(const Expr &Element, const ThreadAxes &Code);

} // namespace gpulambda
