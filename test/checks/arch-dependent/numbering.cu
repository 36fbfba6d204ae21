// RUN: %check
template <class F>
__global__ void kernel(F f) { f(); }

void deviceOnly() {
#ifdef __CUDA_ARCH__
  // warning: only one pass sees this extended lambda, so the two number those after it differently
  auto extra = [] __device__ {};
#endif
  // note: this lambda comes after it
  // note: given to the kernel 'kernel' here
  kernel<<<1, 1>>>([] __device__ {});
}

void hostOnly() {
#ifndef __CUDA_ARCH__
  // warning: only one pass sees this extended lambda
  auto extra = [] __host__ __device__ {};
#endif
  // note: given to the kernel 'kernel' here
  // note: this lambda comes after it
  kernel<<<1, 1>>>([] __device__ {});
}

void sameNumbers() {
#ifdef __CUDA_ARCH__
  auto either = [] __device__ {};
#else
  auto either = [] __device__ {};
  auto plain = [] {};
#endif
  kernel<<<1, 1>>>([] __device__ {});
#ifndef __CUDA_ARCH__
  auto last = [] __device__ {};
#endif
}
