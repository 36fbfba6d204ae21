// The device functions that nvcc has and clang lacks. They are templates, so
// that a definition of clang's or of the project's own wins.
#pragma once
#pragma clang system_header

// Loads and stores with a hint for the cache. clang has some, for some types.
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class V = T> __device__ void __stcg(T *, V);
template <class T, class V = T> __device__ void __stcs(T *, V);
template <class T, class V = T> __device__ void __stwb(T *, V);
template <class T, class V = T> __device__ void __stwt(T *, V);

template <int = 0>
__device__ void *__nv_aligned_device_malloc(__SIZE_TYPE__, __SIZE_TYPE__);

template <int = 0> __device__ int __signbit(double);
template <int = 0> __device__ int __signbitl(long double);
template <int = 0> __device__ int __finitel(long double);
template <int = 0> __device__ int __isinfl(long double);
template <int = 0> __device__ int __isnanl(long double);
template <int = 0> __device__ float __tanhf(float);

#ifdef CUDA_VERSION
// The device's runtime has the default arguments of the host's.
template <int = 0> __device__ cudaError_t cudaMemsetAsync(void *, int, size_t);
template <int = 0>
__device__ cudaError_t cudaMemcpyAsync(void *, const void *, size_t,
                                       cudaMemcpyKind);
template <int = 0> __device__ cudaError_t cudaEventRecord(cudaEvent_t);
template <int = 0>
__device__ cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t);
#endif

#if CUDA_VERSION >= 12080
enum __gpu_lambda_order {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum __gpu_lambda_scope {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// The arguments after the address are values, memory orders and a scope.
#define __GPU_LAMBDA_ATOMIC(Result, Name)                                      \
  template <class T, class... Rest>                                            \
  __device__ Result __nv_atomic_##Name(T *, Rest...);
#define __GPU_LAMBDA_UPDATE(Name)                                              \
  __GPU_LAMBDA_ATOMIC(T, fetch_##Name) __GPU_LAMBDA_ATOMIC(void, Name)
__GPU_LAMBDA_UPDATE(add)
__GPU_LAMBDA_UPDATE(sub)
__GPU_LAMBDA_UPDATE(and)
__GPU_LAMBDA_UPDATE(or)
__GPU_LAMBDA_UPDATE(xor)
__GPU_LAMBDA_UPDATE(min)
__GPU_LAMBDA_UPDATE(max)
__GPU_LAMBDA_ATOMIC(void, load)
__GPU_LAMBDA_ATOMIC(T, load_n)
__GPU_LAMBDA_ATOMIC(void, store)
__GPU_LAMBDA_ATOMIC(void, store_n)
__GPU_LAMBDA_ATOMIC(void, exchange)
__GPU_LAMBDA_ATOMIC(T, exchange_n)
__GPU_LAMBDA_ATOMIC(bool, compare_exchange)
__GPU_LAMBDA_ATOMIC(bool, compare_exchange_n)
#undef __GPU_LAMBDA_UPDATE
#undef __GPU_LAMBDA_ATOMIC
template <int = 0> __device__ void __nv_atomic_thread_fence(int, int = 0);

#define __GPU_LAMBDA_PAIRS(Rounding)                                           \
  template <int = 0> __device__ float2 __fadd2_##Rounding(float2, float2);     \
  template <int = 0> __device__ float2 __fmul2_##Rounding(float2, float2);     \
  template <int = 0>                                                           \
  __device__ float2 __ffma2_##Rounding(float2, float2, float2);
__GPU_LAMBDA_PAIRS(rn)
__GPU_LAMBDA_PAIRS(rz)
__GPU_LAMBDA_PAIRS(rd)
__GPU_LAMBDA_PAIRS(ru)
#undef __GPU_LAMBDA_PAIRS
#endif

// Atomics on any type of 16 bytes.
#define __GPU_LAMBDA_WIDE(Scope)                                               \
  template <class T, char (*)[sizeof(T) == 16 ? 1 : -1] = nullptr>             \
  __device__ T atomicExch##Scope(T *, T);                                      \
  template <class T, char (*)[sizeof(T) == 16 ? 1 : -1] = nullptr>             \
  __device__ T atomicCAS##Scope(T *, T, T);
__GPU_LAMBDA_WIDE()
__GPU_LAMBDA_WIDE(_block)
__GPU_LAMBDA_WIDE(_system)
#undef __GPU_LAMBDA_WIDE
