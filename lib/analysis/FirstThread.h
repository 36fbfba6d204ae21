// Which elements the first thread of a kernel certainly uses.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// Whether the index of \p Element, in \p Owner, starts as 0 in that thread,
/// and no test on the way there may leave that value out.
bool isUsedByFirstThread(const ArraySubscriptExpr &Element,
                         const FunctionDecl &Owner, const Program &P);

} // namespace gpulambda
