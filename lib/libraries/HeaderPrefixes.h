#pragma once

#include "llvm/ADT/StringRef.h"

namespace gpulambda {

/// How #include lines of the GPU libraries start. Their headers count as
/// system headers, also where a project gives their folder with -I.
inline constexpr llvm::StringLiteral LibraryHeaderPrefixes[] = {
    "thrust/", "cub/",  "cuda/std/", "cuda/__", "nv/",   "Kokkos_",
    "matx.h",  "matx/", "RAJA/",     "camp/",   "sycl/", "CL/sycl"};

} // namespace gpulambda
