// REQUIRES: kokkos
// RUN: %check --option gpu-lambda.AssumeGpu=false -- %kokkos
#include <Kokkos_Core.hpp>

struct Solver {
  Kokkos::View<double **> Cells{"cells", 4, 4};
  Solver() {
    Kokkos::parallel_for(4, [&](int I) { Cells(I, 0) = 1; });
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { Cells(I, 1) = 1; });
    Kokkos::View<double *> Row = Kokkos::subview(Cells, 1, Kokkos::ALL);
    Row(0) = 2;
  }
};
