// RUN: %check %hip
#include <iostream>
#include <rocprim/device/device_transform.hpp>
#include <vector>

void negate(int *Out) {
  // note: the memory belongs to this 'std::vector'
  std::vector<int> In(64);
  const auto Negated = [] __device__(int X) { return -X; };
  // warning: [gpu-lambda-host-pointer]
  (void)rocprim::transform(In.data(), Out, 64, Negated);
  (void)rocprim::transform(Out, Out, 64, Negated);
}
