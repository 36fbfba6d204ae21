// The values that a fill of bytes cannot give to wider elements.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// \p Value, or what a variable or a caller gives it, if that is meant as the
/// value of each \p Element and is no repeated byte. Otherwise null. \p Element
/// may be null.
const Expr *unfillableValueOf(const Expr &Value, QualType Element,
                              const Program &P);

} // namespace gpulambda
