// REQUIRES: kokkos
// RUN: %check --fix-notes --partial -- %kokkos
#include <Kokkos_Core.hpp>

void choices(Kokkos::View<double ***> grid) {
  // CHECK-FIXES: auto plane = Kokkos::subview(grid, 1, Kokkos::ALL(), Kokkos::ALL());
  // warning: it needs one for each dimension
  // note: keep the remaining dimensions with Kokkos::ALL
  auto plane = Kokkos::subview(grid, 1);
  // warning: but is used to initialise a view of rank 2
  // note: declare it as 'auto'
  // note: declare it as 'Kokkos::View<double*, Kokkos::LayoutStride>'
  Kokkos::View<double **> line = Kokkos::subview(grid, 1, 2, Kokkos::ALL);
}
