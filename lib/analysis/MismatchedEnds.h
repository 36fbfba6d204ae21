#pragma once

#include "analysis/MemoryCalls.h"

namespace gpulambda {

/// Whether the two ends of the copy \p C hold elements that cannot stand for
/// each other: numbers of another kind or width, numbers and containers, or
/// elements and pointers to rows of them.
bool hasMismatchedEnds(const MemoryCall &C, const Program &P);

} // namespace gpulambda
