// The conditions that decide whether a statement runs.
#pragma once

#include "ast/WrittenTypes.h"

namespace gpulambda {

/// Whether a condition that \p Matters stands around or before \p S, or around
/// or before one of the calls that lead to it.
bool isGuarded(const Stmt &S, const Frame *In, const Program &P,
               llvm::function_ref<bool(const Expr &)> Matters);

} // namespace gpulambda
