#pragma once
#include <kernel.h>

inline void clear(int *out) {
  struct Clear {
    int *out;
    __device__ void operator()() const { *out = 0; }
  };
  kernel<<<1, 1>>>(Clear{out});
}
