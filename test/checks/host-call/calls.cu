// RUN: %check --partial
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <utility>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void launch(const F &f) { kernel<<<1, 1>>>(f); }

// CHECK-FIXES: __host__ __device__ float square(float x) { return x * x; }
float square(float x) { return x * x; }
// CHECK-FIXES: {{^}}float noise() { return rand(); }
float noise() { return rand(); }

template <class T>
__host__ __device__ T energy(T x) {
  // warning: device code calls 'square', which is a host function; annotate it
  return square(x);
}
template <class T>
__host__ __device__ T hostInstance(T x) { return x + noise(); }

struct Clamp {
  // CHECK-FIXES: __host__ __device__ void operator()(int) const {}
  void operator()(int) const {}
};

__host__ __device__ float twice(float x) { return 2 * x; }
// note: called on the device here
__global__ void apply(float (*f)(float), float *out) { *out = f(1); }

void calls(float *out) {
  launch([=] __device__(int i) { out[i] = energy(1.0f); });
  // warning: device code calls 'noise'
  launch([=] __device__(int i) { out[i] = noise(); });
  // warning: calls 'std::max', which is a host function; use a device version of it, or compile with --expt-relaxed-constexpr
  launch([=] __host__ __device__(int i) { out[i] = std::max(i, 2); });
  // warning: this address of 'twice' is taken on the host
  apply<<<1, 1>>>(twice, out);
  // warning: device code calls 'Clamp::operator()'
  kernel<<<1, 1>>>(Clamp{});
  hostInstance(1.0f);
}
