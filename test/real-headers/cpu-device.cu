// RUN: %check -- -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP
// RUN: %check --compiler "g++ -x c++" -- -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP %cccl
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

int first() {
  thrust::device_vector<int> ids(4);
  int local[4];
  thrust::fill(thrust::device, local, local + 4, 1);
  return thrust::raw_pointer_cast(ids.data())[0] + local[0];
}
