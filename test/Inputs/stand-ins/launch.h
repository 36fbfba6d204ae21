// A third-party library that launches what it is given, some calls down.
#pragma once

namespace vendor {
template <class F>
__global__ void kernel(F f) { f(int(threadIdx.x)); }
template <class F>
struct Dispatch {
  static void run(F f) { kernel<<<1, 1>>>(f); }
};
template <class F>
void on_device(F f) { Dispatch<F>::run(f); }
template <class F>
void on_host(F f) { f(0); }
} // namespace vendor
