// Where a function names a variable or a member.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// Those that are evaluated, in the order of the source.
ArrayRef<const Expr *> mentionsOf(const ValueDecl &Named,
                                  const FunctionDecl &In, const Program &P,
                                  Lambdas Mode = Lambdas::Enter);

} // namespace gpulambda
