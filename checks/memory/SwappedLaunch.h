// A launch that gives the block where the grid belongs, and the other way
// round, with sizes that are known only at run time.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// Whether \p Grid is a constant that suits a block, and \p Block is the number
/// of such blocks that covers some run-time size.
bool areSwapped(const Expr &Grid, const Expr &Block, const Program &P);

} // namespace gpulambda
