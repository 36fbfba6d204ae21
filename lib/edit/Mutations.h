// Whether a copy of a variable or a member serves as the original would.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// Whether a const copy of \p E would do as well, in its place.
bool isOnlyRead(const Expr &E, const Program &P);

/// Whether the host may change \p Copied, a variable or a member, between the
/// statement that makes \p Lambda and a launch of it.
bool mayChangeBeforeLaunch(const ValueDecl &Copied, const LambdaExpr &Lambda,
                           const Program &P);

/// The statement of a block that \p E is a part of, or the one that an "if" or
/// a loop governs.
const Stmt &statementOf(const Expr &E, const Program &P);

} // namespace gpulambda
