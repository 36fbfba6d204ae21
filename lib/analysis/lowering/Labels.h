// What messages call the values of expressions.
#pragma once

#include "ast/Syntax.h"

namespace gpulambda {

/// The expression that \p E takes its pointer or its object from: \p E without
/// casts, arithmetic, "&", and calls such as data().
const Expr *sourceOf(const Expr *E);

/// Such as "grid.cells"; empty if \p E has no name.
std::string labelOf(const Expr *E);

/// The pointer or reference through which the lvalue \p E is reached; \p E
/// without its members and indices if there is none.
const Expr *pointerBehind(const Expr *E);

} // namespace gpulambda
