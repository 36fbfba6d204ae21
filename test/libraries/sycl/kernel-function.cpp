// RUN: %check -- -isystem %own_inputs/next-sycl
#include <sycl/sycl.hpp>

namespace sx = sycl::ext::oneapi::experimental;

struct Probe {
  void operator()() const {}
  sx::properties<int, int> get(sx::properties_tag) const { return {}; }
};

// CHECK-FIXES-NOT: kernel_with_properties
void launch(sycl::queue &Q, sx::properties<int, int> List) {
  // warning: passing properties as an argument
  Q.single_task(List, [] {});
  // CHECK-FIXES: Q.single_task(sycl::ext::oneapi::experimental::kernel_function([] {}, List));

  // Nothing says that this version drops them.
  Q.parallel_for(4, sycl::reduction_impl(), Probe());
}
