// REQUIRES: kokkos
// RUN: %check --fix-notes -- %kokkos
#include <Kokkos_Core.hpp>

using Matrix = Kokkos::View<double **, Kokkos::LayoutLeft>;

// note: 'row' is declared here
// note: declare it with Kokkos::LayoutStride
Kokkos::View<double *, Kokkos::LayoutLeft> row(Matrix M) {
  // CHECK-FIXES: Kokkos::View<double *, Kokkos::LayoutStride> row(Matrix M) {
  // warning: is strided
  return Kokkos::subview(M, 1, Kokkos::ALL);
}

struct Slice {
  // note: 'Row' is declared here
  // note: declare it with Kokkos::LayoutStride
  Kokkos::View<double *> Row;
  // CHECK-FIXES: Kokkos::View<double *, Kokkos::LayoutStride> Row;
  // warning: is strided
  void take(Matrix M) { Row = Kokkos::subview(M, 1, Kokkos::ALL); }
};
