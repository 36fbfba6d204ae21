// RUN: %check
#include <cuda/functional>

template <class F, class T>
__global__ void store(F f, T *out) { *out = f(1); }

void run(double *out) {
  auto half = cuda::proclaim_return_type<double>([] __device__(int x) { return x / 2.0; });
  decltype(half(1)) *result = out;
  store<<<1, 1>>>(half, result);
}
