// RUN: %check -- %stand_ins -DMATX_CONST_READS
#include <matx.h>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
// note: the lambda is called as const here
__global__ void constKernel(const F f) { f(0); }
template <class F>
void rewrap(F f) {
  // note: the lambda is called as const here
  kernel<<<1, 1>>>([=] __device__(int i) { f(i); });
}
template <class F>
struct Guard {
  F f;
  // note: the lambda is called as const here
  __device__ void operator()(int i) const { f(i); }
};
template <class F>
void guard(F f) { kernel<<<1, 1>>>(Guard<F>{f}); }

struct Small {
  int items[2];
  __device__ int &operator[](int i) { return items[i]; }
  // note: this const overload is chosen
  __device__ const int &operator[](int i) const { return items[i]; }
};

void held(matx::tensor_t<float, 1> a, const matx::tensor_t<float, 1> &fixed, Small small, int sum) {
  // warning: pass 'a' to the kernel as a parameter
  // note: captured by this lambda
  constKernel<<<1, 1>>>([=] __device__(int i) { a(i) = 1; });
  // warning: pass 'fixed' to the kernel as a parameter
  // note: captured by this lambda
  kernel<<<1, 1>>>([=] __device__(int i) { fixed(i) = 1; });
  // warning: this lambda is 'mutable', but is called as const
  rewrap([=] __device__(int i) mutable { a(i) = 1; });
  // warning: this lambda is 'mutable', but is called as const
  guard([=] __device__(int i) mutable { a(i) = 1; });
  // warning: write through a pointer to device memory
  // note: captured by this lambda
  // note: make it 'mutable', if each thread is to write its own copy
  kernel<<<1, 1>>>([=] __device__(int i) { small[i] = 1; });
  // warning: write through a pointer to device memory
  // note: captured by this lambda
  // note: make it 'mutable', if each thread is to write its own copy
  kernel<<<1, 1>>>([=] __device__(int i) { sum += i; });
}
