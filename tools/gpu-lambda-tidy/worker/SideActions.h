// Work that is done with the very flags that clang-tidy has made for a file,
// ahead of its parse or in place of it.
#pragma once

#include "HeaderContents.h"
#include "clang/Serialization/PCHContainerOperations.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace gpulambda {

struct Precompiled {
  std::shared_ptr<clang::PCHBuffer> Binary;
  HeaderContents Contents;
};

/// Precompiles the #include lines \p Lines. Gives nothing if they
/// have errors, or lead to the project's own code.
std::optional<Precompiled> precompile(clang::CompilerInstance &Model,
                                      llvm::StringRef Lines);

/// False only if the file is not CUDA, and its preprocessed text shows no GPU
/// library. \p InUse may be null.
bool mayHoldGpuCode(clang::CompilerInstance &Model,
                    const HeaderContents *InUse);

} // namespace gpulambda
