// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

void count(Kokkos::View<int *> Hits, int Count) {
  // warning: [gpu-lambda-const-capture]
  // note: 'Kokkos::parallel_for' calls the lambda as const
  // note: captured by this lambda
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int) { Count = 1; });
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { Hits(I) = Count; });
}
