// Mistakes whose rewrite would lose something, and code that only looks wrong.
// REQUIRES: sycl
// RUN: %check --compiler icpx -- %sycl -I %own_inputs
#include "probe.h"

struct Probe {
  int Limit = 0;
  void operator()(sycl::nd_item<1>) const {}
  template <class Sum>
  void operator()(sycl::nd_item<1>, Sum &) const {}
  // note: these properties are lost
  auto get(const sx::properties_tag &) const { return sx::properties{sx::sub_group_size<4>}; }
};

struct Counts {
  int Asked = 0;
  void operator()(sycl::nd_item<1>) const {}
  // warning: this 'get' is not const
  auto get(sx::properties_tag) {
    ++Asked;
    return sx::properties{sx::sub_group_size<4>};
  }
};

// note: the wrapper is defined here
struct Both {
  Probe First, Second;
  void operator()(sycl::nd_item<1> It) const { First(It), Second(It); }
};

// note: the wrapper is defined here
struct HidesBase : private Probe {
  void operator()(sycl::nd_item<1> It) const { Probe::operator()(It); }
};

struct Attributed {
  [[sycl::reqd_sub_group_size(4)]] // Not 8; the tiles are small.
  void operator()(sycl::nd_item<1>) const {}
};

void mistakes(sycl::queue &Q, int *Out) {
  sx::properties Size{sx::work_group_size<32>};
  auto Total = sycl::reduction(Out, sycl::plus<int>());
  // warning: drops the properties of a kernel that is launched with a reduction
  // note: reaches a kernel through 'sycl::queue::parallel_for' here
  Q.parallel_for(Grid, Total, Probe());
  // warning: once the launch has no reduction
  Q.parallel_for(Grid, Size, Total, [](sycl::nd_item<1>, auto &) {});
  // warning: passing properties as an argument
  Q.parallel_for(Grid, Size, Probe());
  // warning: passing properties as an argument
  Q.parallel_for(Grid, Size, [](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(4)]] {});
  // warning: passing properties as an argument
  Q.parallel_for(Grid, Size, Attributed());
  // note: launched here
  Q.parallel_for(Grid, Counts());
  // warning: 'Both' calls a kernel
  // note: reaches a kernel through 'sycl::queue::parallel_for' here
  Q.parallel_for(Grid, Both());
  // warning: 'HidesBase' calls a kernel
  // note: reaches a kernel through 'sycl::queue::parallel_for' here
  Q.parallel_for(Grid, HidesBase());
  // warning: this lambda calls a kernel
  // note: reaches a kernel through 'sycl::queue::parallel_for' here
  Q.parallel_for(Grid, [](sycl::nd_item<1> It) { Probe()(It); });
}

struct Inherits : Probe {};

struct Forwards {
  Probe Inner;
  void operator()(sycl::nd_item<1> It) const { Inner(It); }
  template <class Tag>
  auto get(Tag T) const { return Inner.get(T); }
};

struct OtherGet {
  int Values[2];
  int get(int I) { return Values[I]; }
  void operator()(sycl::nd_item<1>) const {}
};

struct Empty {
  template <class Sum>
  void operator()(sycl::nd_item<1>, Sum &) const {}
  auto get(sx::properties_tag) const { return sx::properties{}; }
};

void right(sycl::queue &Q, int *Out) {
  const Probe Settings;
  Q.parallel_for(Grid, Inherits());
  Q.parallel_for(Grid, Forwards());
  Q.parallel_for(Grid, OtherGet());
  Q.parallel_for(Grid, sycl::reduction(Out, sycl::plus<int>()), Empty());
  Q.parallel_for(Grid, [=](sycl::nd_item<1>) { *Out = Settings.Limit; });
  sx::nd_launch(Q, sx::launch_config(Grid, sx::properties{}), Settings);
}
