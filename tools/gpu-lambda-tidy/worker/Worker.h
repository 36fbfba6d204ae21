#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace gpulambda {

/// Runs stock clang-tidy on \p Args, which start with the program's name.
/// Returns its status, or a worker::Status.
int runClangTidy(llvm::ArrayRef<const char *> Args);

} // namespace gpulambda
