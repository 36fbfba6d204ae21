#pragma once

#include "llvm/ADT/StringRef.h"

namespace gpulambda {

/// How #include lines of the GPU libraries start. Their headers count as
/// system headers, also where a project gives their folder with -I.
inline constexpr llvm::StringLiteral LibraryHeaderPrefixes[] = {
#define GPU_LIBRARY(Name, ...) __VA_ARGS__,
#include "libraries/Libraries.def"
};

} // namespace gpulambda
