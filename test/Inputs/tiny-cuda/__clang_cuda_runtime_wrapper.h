// Stands in for CUDA's headers, which take a second to parse, in tests that run the tool often.
#pragma once
#pragma clang system_header

#define __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))

struct uint3 {
  unsigned x, y, z;
};
struct dim3 {
  dim3(unsigned = 1) {}
};
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, unsigned long = 0, void * = nullptr);
