// Names by which a translated command tells the analysis about the real build.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace gpulambda {

/// The file is compiled by nvcc.
inline constexpr llvm::StringLiteral NvccMarker = "__GPU_LAMBDA_NVCC__";

/// The annotation of a __managed__ variable.
inline constexpr llvm::StringLiteral ManagedMarker = "gpu-lambda-managed";

} // namespace gpulambda
