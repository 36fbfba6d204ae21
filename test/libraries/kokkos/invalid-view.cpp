// A view whose declaration has an error is not one that lacks indices.
// REQUIRES: kokkos
// RUN: %exits 1 gpu-lambda-tidy %s -- %kokkos | FileCheck %s --implicit-check-not='[gpu-lambda-'
#include <Kokkos_Core.hpp>

void fill() {
  // CHECK: error: use of undeclared identifier 'Missing'
  Kokkos::View<double **> Grid((Missing *)nullptr, 4, 4);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { Grid(I, 0) = 0; });
}
