// REQUIRES: kokkos-4
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

double onHost(double X) { return X; }

KOKKOS_FUNCTION double either(double X) {
  KOKKOS_IF_ON_HOST((return onHost(X);))
  KOKKOS_IF_ON_DEVICE((return X;))
}

struct Body {
  Kokkos::View<double *, Kokkos::SharedSpace> Shared;
  Kokkos::View<double *, Kokkos::SharedHostPinnedSpace> Pinned;
  // note: 'Host' is declared here
  Kokkos::View<double *, Kokkos::HostSpace> Host;

  double run() const {
    Kokkos::parallel_for(4, KOKKOS_CLASS_LAMBDA(int I) { Shared(I) = either(Pinned(I)); });
    Kokkos::parallel_for(Kokkos::RangePolicy(Kokkos::DefaultHostExecutionSpace(), 0, 4), KOKKOS_CLASS_LAMBDA(int I) { Host(I) = Shared(I); });
    // warning: 'Host' is in host memory
    Kokkos::parallel_for(Kokkos::RangePolicy(0, 4), KOKKOS_CLASS_LAMBDA(int I) { Host(I) = 0; });
    return Shared(0) + Pinned(0);
  }
};
