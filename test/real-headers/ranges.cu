// RUN: %check --partial
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/pointer.h>
#include <vector>

void rawPointers(thrust::device_vector<int> &other, thrust::device_vector<long> &wide) {
  // note: the memory belongs to this 'thrust::device_vector'
  thrust::device_vector<int> device(4);
  int *raw = device.data().get();
  thrust::copy(raw, raw + 4, other.begin());
  thrust::copy(other.begin(), other.end(), raw);
  thrust::device_vector<int> copy(raw, raw + 4);
  thrust::sort_by_key(other.begin(), other.end(), raw);
  // note: the memory belongs to this 'std::vector'
  std::vector<int> host(4);
  // warning: 'thrust::sort_by_key' uses 'host' on the device
  thrust::sort_by_key(other.begin(), other.end(), host.data());
  // warning: 'raw'
  thrust::copy(raw, raw + 4, wide.begin());
}

int ranges(int *out, int **table) {
  // note: the memory belongs to this 'std::vector'
  std::vector<int> host(4);
  // note: the memory belongs to this 'thrust::device_vector'
  thrust::device_vector<int> device(4);
  // warning: 'thrust::copy' uses 'host' on the device
  thrust::copy(thrust::device, device.begin(), device.end(), host.begin());
  thrust::copy(device.begin(), device.end(), host.begin());
  thrust::fill(thrust::device, table, table + 4, host.data());

  // warning: 'thrust::fill' runs on the host, but 'device' points to device memory
  thrust::fill(thrust::host, device.begin(), device.end(), 1);
  thrust::sort(thrust::host, device.begin(), device.end());

  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, host.data(), out, 4);
  host.reserve(bytes);

  int *raw = thrust::raw_pointer_cast(device.data());
  // warning: the host dereferences 'minmax_element().second', but it points to device memory
  return *thrust::minmax_element(thrust::device, raw, raw + 4).second;
}

// The system's own pointer carries its tag, as device_ptr does.
void throughTaggedPointer(float *host) {
  float *raw;
  cudaMalloc(&raw, 8 * sizeof(float));
  const thrust::cuda::pointer<float> tagged(raw);
  thrust::copy_n(host, 8, tagged);
  thrust::copy_n(tagged, 8, host);
}
