// Runs a further action with the very flags that clang-tidy has made for a
// file.
#pragma once

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace gpulambda {

/// Whether the action that \p Make gives ends without an error. None is shown.
bool runBeside(
    clang::CompilerInstance &Model,
    llvm::function_ref<void(clang::CompilerInvocation &)> Adjust,
    llvm::function_ref<std::unique_ptr<clang::FrontendAction>()> Make,
    std::shared_ptr<clang::PCHContainerOperations> Containers);

} // namespace gpulambda
