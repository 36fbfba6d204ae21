// The device pass has its own members, picked by a macro that follows from __CUDA_ARCH__.
// RUN: %check --editor-differs
#include <atomic>

#ifdef __CUDA_ARCH__
#define ON_DEVICE
#endif

// CHECK-FIXES: {{^}}__host__ __device__ int wrap(int slot)
// note: declared here
int wrap(int slot) { return slot % 8; }

struct Counter {
#ifndef ON_DEVICE
  std::atomic<int> value;
  int next() { return value.fetch_add(1); }
#else
  int value;
  __device__ int next() { return atomicAdd(&value, 1); }
#endif
};

template <class T>
struct Slots {
  Counter used;
  // warning: device code calls 'wrap'
  __host__ __device__ int take() { return wrap(used.next()); }
};

// note: 'Slots::take' is called here
__global__ void take(Slots<int> *slots, int *out) { *out = slots->take(); }
