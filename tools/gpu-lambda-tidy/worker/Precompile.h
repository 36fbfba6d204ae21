// Precompiles library headers.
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

} // namespace gpulambda
