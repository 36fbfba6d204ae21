#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// Where \p Local is not only read, in the order of the source.
ArrayRef<const Stmt *> changesOf(const VarDecl &Local, const Program &P);

/// Whether \p Var has an initialiser, and is constant or a local variable that
/// is only read.
bool keepsFirstValue(const VarDecl &Var, const Program &P);

/// Whether \p Part does more with the local \p Var than read it.
bool isChangedWithin(const VarDecl &Var, const Stmt &Part, const Program &P);

/// The initialiser or the assigned value that the variable \p Name has on every
/// path to that place. Null if there is no one such.
const Expr *reachingValueOf(const Expr &Name, const Program &P);

} // namespace gpulambda
