// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;

template <class Space>
struct Arrays;
template <>
struct Arrays<Device> {
  using Counts = Kokkos::View<int *, Device>;
};
// Without a GPU the two spaces are one type.
#ifdef KOKKOS_ENABLE_CUDA
template <>
struct Arrays<Host> {
  using Counts = Kokkos::View<int *, Device>::HostMirror;
};
#endif

// note: 'There' is declared here
void onHost(Arrays<Host>::Counts Here, Arrays<Device>::Counts There) {
  Here(0) = 0;
  // warning: [gpu-lambda-view-space]
  There(0) = 0;
}

enum class Loop { Plain,
                  Range };
#if defined(KOKKOS_ENABLE_CUDA)
constexpr Loop Chosen = Loop::Range;
#else
constexpr Loop Chosen = Loop::Plain;
#endif

template <class F>
void loop(F Body) {
  if constexpr (Chosen == Loop::Range)
    Kokkos::parallel_for(4, Body);
  else
    for (int I = 0; I < 4; ++I)
      Body(I);
}

void chosenByAConstant(Kokkos::View<int *> V) {
  loop(KOKKOS_LAMBDA(int I) { V(I) = 0; });
}
