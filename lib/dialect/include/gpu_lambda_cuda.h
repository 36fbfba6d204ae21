// Included before every CUDA file, in place of clang's own prelude. It lets
// clang accept what nvcc accepts.
#pragma once
#pragma clang system_header

// clang's built-in variables cannot be copied; nvcc's are plain structs.
#define threadIdx __clang_threadIdx
#define blockIdx __clang_blockIdx
#define blockDim __clang_blockDim
#define gridDim __clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
extern const __attribute__((device)) uint3 threadIdx, blockIdx;
extern const __attribute__((device)) dim3 blockDim, gridDim;

// The prelude includes this cuRAND header only to adapt it to clang's built-in
// variables. Skipping it also spares users without cuRAND an error.
#define CURAND_MTGP32_KERNEL_H
#define __GPU_LAMBDA_IN_PRELUDE__
#include <__clang_cuda_runtime_wrapper.h>
#undef __GPU_LAMBDA_IN_PRELUDE__
#undef CURAND_MTGP32_KERNEL_H

// clang leaves it empty, which "#if __CUDACC__" cannot test.
#undef __CUDACC__
#define __CUDACC__ 1

// clang has the attribute for HIP only, and would take these for host
// variables.
#undef __managed__
#define __managed__ __attribute__((device, annotate("gpu-lambda-managed")))

// clang's std::malloc is another function than its ::malloc, so after "using
// namespace std" a call would be ambiguous. The condition breaks the tie.
namespace std {
__device__ void *malloc(__SIZE_TYPE__) __attribute__((enable_if(true, "")));
__device__ void free(void *) __attribute__((enable_if(true, "")));
} // namespace std

// As a built-in it would pass for a host function too.
__device__ void __syncthreads();

#ifdef __GPU_LAMBDA_NVCC__
#include "gpu_lambda_nvcc.h"
#endif
