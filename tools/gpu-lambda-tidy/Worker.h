#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace gpulambda {

/// Runs stock clang-tidy on \p Args, which start with the program's name.
/// Returns WorkerIncomplete if a file was not parsed to its end.
int runClangTidy(llvm::ArrayRef<const char *> Args);

} // namespace gpulambda
