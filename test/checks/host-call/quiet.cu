// RUN: %check
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <nv/target>
#include <utility>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void launch(const F &f) { kernel<<<1, 1>>>(f); }

void log(const char *);

#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#define REPORT(text) printf(text)
#else
#define BOTH
#define REPORT(text) log(text)
#endif

BOTH inline int shared(int i) { return i; }

__host__ __device__ float guarded(float x) {
#ifndef __CUDA_ARCH__
  log("host");
#endif
  NV_IF_TARGET(NV_IS_HOST, (log("host");));
  REPORT("either");
  assert(x >= 0);
  float copy;
  memcpy(&copy, &x, sizeof x);
  printf("%f", std::sqrt(x) + std::abs(x) + fminf(x, 1) + max(x, 1.0f) + std::pow(x, 2) + std::isnan(x));
  return std::move(copy) + shared(1);
}

void quiet(float *out) {
  launch([=] __host__ __device__(int i) {
    auto inner = [&] { return guarded(i); };
    float (*made)(float) = guarded;
    out[i] = inner() + made(1) + make_float2(1, 2).x;
  });
}
