// Finds out which library headers a file includes, without parsing it.
#pragma once

#include "driver/cache/Opening.h"
#include "clang/AST/ASTConsumer.h"
#include <functional>
#include <memory>

namespace gpulambda {

/// \p Done gets the names from the project's #include lines, and ends the
/// process.
std::unique_ptr<clang::ASTConsumer>
traceIncludes(std::function<void(const HeaderList &)> Done);

} // namespace gpulambda
