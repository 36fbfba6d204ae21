// Which patterns are launches in a build without a GPU. A lambda that has no
// annotation is a mistake in those, and right in all others.
// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>
#include <vector>

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;
template <class Exec>
using Range = Kokkos::RangePolicy<Exec>;
#define APP_LAMBDA KOKKOS_LAMBDA
#define FOR_EACH(n, ...) Kokkos::parallel_for(n, __VA_ARGS__)

void direct() {
  // warning: has no __device__ annotation
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for("count", 4, [=](int) {});
  // CHECK-FIXES: Kokkos::parallel_for("count", 4, KOKKOS_LAMBDA(int) {});
  // warning: has no __device__ annotation
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for(Range<Device>(0, 4), [](int) {});
  int n = 0;
  // warning: has no __device__ annotation
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for(Kokkos::RangePolicy<>(0, 4), [n](int) { (void)n; });
  // CHECK-FIXES: KOKKOS_LAMBDA(int) { (void)n; }
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int){});
  FOR_EACH(4, APP_LAMBDA(int){});
  Kokkos::parallel_for(Range<Host>(0, 4), [](int) {});
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 4), [](int) {});
  Kokkos::parallel_for(Range<Kokkos::HostSpace::execution_space>(0, 4),
                       [](int) {});
}

void stored() {
  auto OnHost = Range<Host>(0, 4).set_chunk_size(2);
  Kokkos::parallel_for(OnHost, [](int) {});
  auto OnDevice = Range<Device>(0, 4).set_chunk_size(2);
  // warning: has no __device__ annotation
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for(OnDevice, [](int) {});
}

template <class Exec, class F>
void named(F Body) {
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for(Range<Exec>(0, 4), Body);
}
template <class Exec, class F>
void deduced(const Exec &On, F &&Body) {
  named<Exec>(Body);
}
template <class V, class F>
void overView(const V &View, F Body) {
  deduced(typename V::execution_space(), Body);
}
template <class Exec = Device>
struct Base {
  using Policy = Range<Exec>;
  template <class F>
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  void run(F Body) { Kokkos::parallel_for(Stored, Body); }
  Policy Stored{0, 4};
};
template <class Exec>
struct Derived : Base<Exec> {};

void throughTemplates(std::vector<Kokkos::View<int *>> &Views) {
  named<Host>([](int) {});
  // warning: has no __device__ annotation
  // note: passed to 'named' here
  named<Device>([](int) {});
  deduced(Host(), [](int) {});
  // warning: has no __device__ annotation
  // note: passed to 'deduced' here
  deduced(Device(), [](int) {});
  overView(Kokkos::create_mirror_view(Views[0]), [](int) {});
  // warning: has no __device__ annotation
  // note: passed to 'overView' here
  overView(Views[0], [](int) {});
  Derived<Host>().run([](int) {});
  // warning: has no __device__ annotation
  // note: passed to 'Base::run' here
  Derived<Device>().run([](int) {});
  Base<> ByDefault;
  // warning: has no __device__ annotation
  // note: passed to 'Base::run' here
  ByDefault.run([](int) {});
}

void functors() {
  struct OnHost {
    using execution_space = Host;
    void operator()(int) const {}
  };
  Kokkos::parallel_for(4, OnHost());
  // warning: 'Anywhere' is local to a function
  struct Anywhere {
    KOKKOS_FUNCTION void operator()(int) const {}
  };
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for(4, Anywhere());
}

void nested() {
  using Teams = Kokkos::TeamPolicy<>;
  Kokkos::parallel_for(
      Teams(1, 1), KOKKOS_LAMBDA(const Teams::member_type &Team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(Team, 4), [&](int) {});
      });
}

template <class Exec>
void chosenBySpace() {
  if constexpr (std::is_same_v<Exec, Host>)
    Kokkos::parallel_for(Range<Exec>(0, 4), [](int) {});
}

void chosenByBuild() {
  chosenBySpace<Device>();
#ifndef KOKKOS_ENABLE_CUDA
  Kokkos::parallel_for(4, [](int) {});
#endif
}

class WorkAround {
#ifdef KOKKOS_COMPILER_NVCC
public:
#endif
  struct Tag {};

public:
  KOKKOS_FUNCTION void operator()(Tag, int) const {}
  void run() { Kokkos::parallel_for(Kokkos::RangePolicy<Tag>(0, 4), *this); }
};
