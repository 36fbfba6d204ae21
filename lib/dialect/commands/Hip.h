// What hipcc and clang need in order to read HIP.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace gpulambda {

/// Whether hipcc hands its work to nvcc. \p Platform is HIP_PLATFORM.
bool isHipForNvidia(llvm::ArrayRef<std::string> Args, llvm::StringRef Platform);

/// The folder that has hip/hip_runtime.h. \p IncludeDirs and \p Root, which
/// may be empty, are from the command.
llvm::Expected<std::string>
findHipHeaders(llvm::StringRef Compiler, llvm::StringRef Root,
               llvm::ArrayRef<std::string> IncludeDirs);

/// Makes \p Flags those of the host pass for an AMD GPU.
void adaptToHip(std::vector<std::string> &Flags);

} // namespace gpulambda
