// Names by which a translated command tells the analysis about the real build.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace gpulambda {

/// The file is compiled by nvcc.
inline constexpr llvm::StringLiteral NvccMarker = "__GPU_LAMBDA_NVCC__";

/// What the device pass defines.
inline constexpr llvm::StringLiteral CudaArchMacro = "__CUDA_ARCH__",
                                     HipArchMacro = "__HIP_DEVICE_COMPILE__";

/// The plugin arguments have this key in the parse of the device pass.
inline constexpr llvm::StringLiteral DevicePassMarker =
    "gpu-lambda-device-pass";

/// The annotation of a __managed__ variable.
inline constexpr llvm::StringLiteral ManagedMarker = "gpu-lambda-managed";

/// That of a function which is __device__ in the device pass only.
inline constexpr llvm::StringLiteral LateDeviceMarker =
    "gpu-lambda-late-device";

} // namespace gpulambda
