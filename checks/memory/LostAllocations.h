#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// The local that \p C allocates into, if that is a copy of what was meant or
/// hides it, and nothing goes on to use the memory. May be null.
const VarDecl *localLosing(const Call &C, const Program &P);

} // namespace gpulambda
