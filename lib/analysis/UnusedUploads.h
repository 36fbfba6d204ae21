// A launch that is given the host's buffer in place of its copy.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// The source of a copy by which \p F uploads \p Pointer before it is given to
/// a kernel, if nothing goes on to use the device's copy. Otherwise null.
const Expr *unusedUploadOf(const Expr &Pointer, const FunctionDecl &F,
                           const Program &P);

} // namespace gpulambda
