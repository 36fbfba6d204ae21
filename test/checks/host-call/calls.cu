// RUN: %check --partial
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <utility>

template <class F>
// note: the lambda is called here
__global__ void kernel(F f) { f(0); }
template <class F>
// note: 'kernel' is launched here
void launch(const F &f) { kernel<<<1, 1>>>(f); }

// CHECK-FIXES: __host__ __device__ float square(float x) { return x * x; }
// note: declared here
float square(float x) { return x * x; }
// CHECK-FIXES: {{^}}float noise() { return rand(); }
// note: declared here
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
  // note: declared here
  void operator()(int) const {}
};

struct Halve {
  // CHECK-FIXES: __host__ __device__ int operator()(int i) const { return i / 2; }
  // note: declared here
  __host__ int operator()(int i) const { return i / 2; }
};

// CHECK-FIXES: __host__ __device__ float negate(float x) { return -x; }
// note: declared here
float negate(float x) { return -x; }
__device__ int negate(int x) { return -x; }
double negate(double x);
__global__ void overloads(float *out, short small) {
#if 0
#else
  // warning: device code calls 'negate'
  out[0] = negate(out[0]);
#endif
  out[1] = negate(small);
}

// CHECK-FIXES: {{^}}__device__ float *scratch() {
// note: declared here
float *scratch() {
  extern __shared__ float memory[];
  return memory;
}
// warning: device code calls 'scratch'
__global__ void clear() { *scratch() = 0; }

__host__ __device__ float twice(float x) { return 2 * x; }
// note: called on the device here
__global__ void apply(float (*f)(float), float *out) { *out = f(1); }

void calls(float *out) {
  // note: 'energy' is called here
  launch([=] __device__(int i) { out[i] = energy(1.0f); });
  // warning: device code calls 'noise'
  launch([=] __device__(int i) { out[i] = noise(); });
  // warning: calls 'std::max', which is a host function; use a device version of it, or compile with --expt-relaxed-constexpr
  launch([=] __host__ __device__(int i) { out[i] = std::max(i, 2); });
  // warning: this address of 'twice' is taken on the host
  apply<<<1, 1>>>(twice, out);
  // warning: device code calls 'Clamp::operator()'
  kernel<<<1, 1>>>(Clamp{});
  // warning: device code calls 'Halve::operator()'
  kernel<<<1, 1>>>(Halve{});
  hostInstance(1.0f);
}
