// Work that is done with the very flags that clang-tidy has made for a file,
// ahead of its parse or in place of it.
#pragma once

#include "HeaderContents.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace gpulambda {

/// Precompiles the #include lines \p Lines to \p Output. Gives nothing if they
/// have errors, or lead to the project's own code.
std::optional<HeaderContents> precompile(clang::CompilerInstance &Model,
                                         llvm::StringRef Lines,
                                         llvm::StringRef Output);

/// False only if the file is not CUDA, and its preprocessed text shows no GPU
/// library. \p Precompiled may be null.
bool mayHoldGpuCode(clang::CompilerInstance &Model,
                    const HeaderContents *Precompiled);

} // namespace gpulambda
