// nvcc declares these in every file, and clang does not.
// RUN: %check -- -arch=sm_100 -rdc=true
#include <sm_20_atomic_functions.h>
#include <sm_20_intrinsics.h>
#include <sm_32_atomic_functions.h>
#include <sm_60_atomic_functions.h>
#include <sm_61_intrinsics.h>

struct alignas(16) Pair {
  long long key, value;
};

__global__ void atomics(int *count, float *sum, Pair *slot, float2 *two, float4 *four) {
  int seen = __nv_atomic_load_n(count, __NV_ATOMIC_ACQUIRE);
  __nv_atomic_load(count, &seen, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
  while (!__nv_atomic_compare_exchange_n(count, &seen, seen * 2, false, __NV_ATOMIC_ACQ_REL,
                                         __NV_ATOMIC_RELAXED))
    __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_store_n(count, __nv_atomic_fetch_or(count, 1, __NV_ATOMIC_RELAXED),
                      __NV_ATOMIC_RELEASE);
  __nv_atomic_add(sum, 1.0f, __NV_ATOMIC_RELAXED);
  atomicCAS(slot, atomicExch_block(slot, Pair{}), Pair{1, 2});
  atomicAdd(two, __ffma2_rn(two[1], two[2], __fmul2_rz(two[3], two[4])));
  atomicAdd(four, four[1]);
  free(__nv_aligned_device_malloc(64, 32));
}

// note: dereferenced here
__global__ void count(int *total) { __nv_atomic_add(total, 1, __NV_ATOMIC_RELAXED); }
void onHostMemory() {
  // note: 'total' is declared here
  int total = 0;
  // warning: [gpu-lambda-host-pointer]
  count<<<1, 1>>>(&total);
}

#if __CUDACC__
#define PORTABLE __host__ __device__
#else
#define PORTABLE
#endif
PORTABLE int half(int n) { return n / 2; }

__global__ void classify(double *x, int *kinds, cudaStream_t stream, cudaEvent_t done) {
  *kinds = half(__signbit(*x)) + __signbitl(*x) + __finitel(*x) + __isinfl(*x) + __isnanl(*x) + __tanhf(1);
  cudaMemsetAsync(kinds, 0, sizeof(int));
  cudaMemcpyAsync(x, x + 1, sizeof(double), cudaMemcpyDeviceToDevice);
  cudaEventRecord(done);
  cudaStreamWaitEvent(stream, done);
}
