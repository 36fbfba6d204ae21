// Included before every HIP file. It lets our clang read the headers of a HIP
// that came with another.
#pragma once
#pragma clang system_header

#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif

#include <__clang_hip_runtime_wrapper.h>

// HIP 5 leaves these to the wrapper, which no longer has them.
#define __llvm_amdgcn_rcp_f16(x) (x)
#define __llvm_amdgcn_rcp_2f16(x) (x)
