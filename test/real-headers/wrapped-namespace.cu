// RUN: %check --partial -- -DTHRUST_CUB_WRAPPED_NAMESPACE=outer
#include <thrust/device_vector.h>
#include <thrust/for_each.h>

int first(outer::thrust::device_vector<int> &ids) {
  // warning: [gpu-lambda-local-functor]
  struct Clear {
    __device__ void operator()(int &id) const { id = 0; }
  };
  // note: reaches a kernel through
  outer::thrust::for_each(ids.begin(), ids.end(), Clear());
  // CHECK-FIXES: struct Clear {
  // note: the memory belongs to
  outer::thrust::device_vector<int> copy(4);
  // warning: [gpu-lambda-device-on-host]
  return *outer::thrust::raw_pointer_cast(copy.data());
}
