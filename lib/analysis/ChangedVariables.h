#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// Whether \p Var has an initialiser, and is constant or a local variable that
/// is only read.
bool keepsFirstValue(const VarDecl &Var, const Program &P);

} // namespace gpulambda
