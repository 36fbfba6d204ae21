// RUN: %check --partial
#include <type_traits>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
// note: given to the kernel 'kernel' here
void launch(const F &f) { kernel<<<1, 1>>>(f); }

template <class T>
__global__ void clear(T *out) { *out = 0; }

void passes(int *out, float *other, int a, int b) {
  // CHECK-FIXES: launch([b, a, out] __host__ __device__(int i) {
  // note: captured by this lambda
  launch([=] __host__ __device__(int i) {
#if defined(__CUDA_ARCH__)
    // warning: disagree on whether or where 'b' is captured
    int sum = b - a;
#else
    int sum = a - b;
#endif
    out[i] = sum;
  });
  launch([=] __host__ __device__(int i) {
#ifdef __CUDA_ARCH__
    int b = 1;
    atomicAdd(out, a + b);
#else
    *out += a;
#endif
  });
  clear<<<1, 1>>>(out);
#ifndef __CUDA_ARCH__
  clear<<<1, 1>>>(out);
  // warning: only the host pass instantiates this kernel
  clear<<<1, 1>>>(other);
  // warning: only the host pass sees this kernel lambda
  // note: passed to 'launch' here
  launch([=] __device__(int i) { out[i] = 0; });
#endif
}
