#pragma once
#include <cuda/std/tuple>
#include <thrust/sort.h>

template <class T>
void compareKeys(T) {
  using Key = cuda::std::tuple<int, float>;
  auto less = [] __host__ __device__(const Key &a, const Key &b) {
    return cuda::std::get<0>(a) < cuda::std::get<0>(b);
  };
  less(Key(), Key());
}
