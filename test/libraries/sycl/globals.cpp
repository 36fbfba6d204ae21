// REQUIRES: sycl
// RUN: %check --compiler icpx -- %sycl
#include <sycl/sycl.hpp>

const int Primes[3] = {2, 3, 5};
// note: declared here
int Changing[3] = {2, 3, 5};
sycl::ext::oneapi::experimental::device_global<int> Calls;

void read(sycl::queue &Queue, int *Out) {
  static const int Squares[3] = {0, 1, 4};
  Queue.single_task([=] { Out[0] = Primes[Out[1]] + Squares[Out[1]] + Calls.get(); });
  // warning: or declare it const [gpu-lambda-host-state-capture]
  Queue.single_task([=] { Out[0] = Changing[Out[1]]; });
}
