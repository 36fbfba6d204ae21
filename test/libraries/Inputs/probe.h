// Lets a SYCL test see, when it runs, whether a sub-group size of 4 applies.
#pragma once

#include <sycl/sycl.hpp>

namespace sx = sycl::ext::oneapi::experimental;

inline const sycl::nd_range<1> Grid{64, 32};

inline void record(int *Out, sycl::nd_item<1> Item) {
  if (Item.get_global_id(0) == 0)
    *Out = Item.get_sub_group().get_max_local_range()[0];
}

/// Returns the number of \p Launches whose kernel has another size.
template <class... F>
int countLost(F... Launches) {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(1, Queue);
  int Lost = 0;
  ((*Out = 0, Launches(Queue, Out), Queue.wait(), Lost += *Out != 4), ...);
  sycl::free(Out, Queue);
  return Lost;
}
