// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

// warning: 'table' still holds the memory of a view when Kokkos is finalised
Kokkos::View<double *> table;
Kokkos::View<double *> dropped;

int main() {
  Kokkos::initialize();
  table = Kokkos::View<double *>("table", 8);
  dropped = Kokkos::View<double *>("dropped", 8);
  dropped = Kokkos::View<double *>();
  // note: Kokkos is finalised here
  Kokkos::finalize();
}
