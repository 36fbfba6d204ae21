// RUN: %check --partial
#include <algorithm>
#include <functional>
#include <vector>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void launch(const F &f) { kernel<<<1, 1>>>(f); }

template <class F>
void serial(F f) { f(0); }
template <class F>
void either(F f, bool onDevice) {
  if (onDevice)
    launch(f);
  else
    serial(f);
}

void calls(std::vector<int> &values) {
  // CHECK-FIXES: serial([] __host__ __device__(int) {});
  // warning: this runs a __device__ lambda on the host
  // note: defined here
  serial([] __device__(int) {});
  // warning: this runs a __device__ lambda on the host
  // note: defined here
  std::function<int(int)> stored = [] __device__(int i) { return i; };
  // warning: this runs a __device__ lambda on the host
  // note: defined here
  std::for_each(values.begin(), values.end(), [] __device__(int) { __syncthreads(); });
  either([] __device__(int) {}, true);

  int *device, *managed;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&device, 16);
  cudaMallocManaged(&managed, 16);
  // warning: 'std::fill' runs on the host, but 'device' points to device memory
  std::fill(device, device + 4, 0);
  std::fill(managed, managed + 4, 0);
}
