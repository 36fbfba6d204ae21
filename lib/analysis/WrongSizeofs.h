// A size in a memory call that measures another type than the elements.
#pragma once

#include "analysis/MemoryCalls.h"

namespace gpulambda {

/// Whether the size of \p C is that of what only stands for the elements: of
/// their container, or of their size, as in "sizeof(bytes)".
bool measuresStandIn(const MemoryCall &C, const Program &P);

/// The sizeof in the size of \p C that certainly measures another thing than an
/// element.
const UnaryExprOrTypeTraitExpr *wrongSizeofIn(const MemoryCall &C,
                                              const Program &P);

} // namespace gpulambda
