// A kernel gives a buffer data only if it may write it.
// RUN: %check
#include <cstdint>
#include <cuda_fp16.h>

__global__ void clear(float *centres, int *counts) { counts[threadIdx.x] = 0; }
// note: read here
__global__ void label(const float *centres, int *counts) { counts[threadIdx.x] = centres[0]; }
__global__ void move(float *centres) { centres[threadIdx.x] = 1; }

void ignoresIt(int *counts) {
  float *centres;
  // note: allocated here, with undefined contents
  cudaMalloc(&centres, 8 * sizeof(float));
  clear<<<1, 8>>>(centres, counts);
  // warning: 'label' reads 'centres', but nothing has written that device memory
  label<<<1, 8>>>(centres, counts);
  move<<<1, 8>>>(centres);
}

__global__ void sum(const float *in, float *out) { *out = in[0] + in[1]; }
__global__ void byAssembly(float *p) { asm volatile("st.global.f32 [%0], %1;" ::"l"(p + threadIdx.x), "f"(1.f)); }
__global__ void byInteger(float *p) { *(float *)((uintptr_t)p + 4 * threadIdx.x) = 1; }
__global__ void byTable(float *p, int which) {
  float *rows[2] = {p, p + 4};
  rows[which][threadIdx.x] = 1;
}
__global__ void byVector(float *p) { reinterpret_cast<float4 *>(p)[threadIdx.x] = make_float4(1, 2, 3, 4); }
__global__ void byClass(__half2 *p) { p[threadIdx.x] = __floats2half2_rn(1, 2); }
__global__ void byOneClass(__half2 *p) { *p = __floats2half2_rn(1, 2); }
__global__ void byDevicePass(float *p) {
#if __CUDA_ARCH__ >= 300
  p[threadIdx.x] = 1;
#endif
}
__device__ void elsewhere(float *);
__global__ void byHelper(float *p) { elsewhere(p); }
__device__ float *kept;
__global__ void keep(float *p) { kept = p; }
__global__ void byKept() { kept[threadIdx.x] = 1; }
__global__ void byHalves(float *p, int n) {
  if (n > 1)
    for (float *end = p + n; p != end;)
      *p++ = 1;
}

#define WRITES(name, ...)               \
  void name(float *out, int n) {        \
    float *p;                           \
    cudaMalloc(&p, 64 * sizeof(float)); \
    __VA_ARGS__;                        \
    sum<<<1, 1>>>(p, out);              \
  }
WRITES(assembly, byAssembly<<<1, 8>>>(p))
WRITES(integer, byInteger<<<1, 8>>>(p))
WRITES(table, byTable<<<1, 4>>>(p, n))
WRITES(vector, byVector<<<1, 8>>>(p))
WRITES(libraryClass, byClass<<<1, 8>>>((__half2 *)p))
WRITES(oneLibraryClass, byOneClass<<<1, 1>>>((__half2 *)p))
WRITES(devicePass, byDevicePass<<<1, 8>>>(p))
WRITES(helper, byHelper<<<1, 8>>>(p))
WRITES(variable, keep<<<1, 1>>>(p); byKept<<<1, 8>>>())
WRITES(halves, byHalves<<<1, 1>>>(p, n))
