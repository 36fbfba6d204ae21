// Only Thrust's algorithms read through a pointer, and only they take a policy.
// RUN: %check
#include <thrust/device_allocator.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/memory.h>
#include <thrust/reverse.h>

namespace thrust {
template <class T>
bool starts_page(T *address, size_t page = 4096) { return size_t(address) % page == 0; }
} // namespace thrust

bool prepare(int n) {
  int *ids;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&ids, n * sizeof(int));
  // CHECK-FIXES: thrust::reverse(thrust::device, ids, ids + n);
  // warning: 'thrust::reverse' runs on the host, but 'ids' points to device memory
  thrust::reverse(ids, ids + n);
  // CHECK-FIXES: thrust::starts_page(ids);
  const bool is_aligned = thrust::starts_page(ids);
  thrust::free(thrust::device, ids);
  return is_aligned;
}

void onHost(int *values, int n, int &total) {
  thrust::device_allocator<char> scratch;
  thrust::for_each(thrust::host(scratch), values, values + n, [&](int value) { total += value; });
}
