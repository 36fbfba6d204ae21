// RUN: %check
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

int third() {
  const thrust::counting_iterator<int> ids(0);
  // CHECK-FIXES: [] __host__ __device__(int id) { return 2 * id; }
  // note: defined here
  const auto even = thrust::make_transform_iterator(ids, [] __device__(int id) { return 2 * id; });
  const auto odd = thrust::make_transform_iterator(ids, [] __device__(int id) { return 2 * id + 1; });
  // warning: this runs a __device__ lambda on the host
  return even[2] + (odd + 2).base()[0];
}
