// Shows in the editor why a file has no command.
#pragma once

#include "clang/Tooling/CompilationDatabase.h"

namespace gpulambda {

/// A command whose only diagnostic is an error that gives \p Cause.
clang::tooling::CompileCommand notAnalysedCommand(llvm::StringRef File,
                                                  llvm::StringRef Cause);

} // namespace gpulambda
