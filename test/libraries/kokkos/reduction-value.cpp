// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

double sum(Kokkos::View<double *> x) {
  double result;
  // warning: the reduction value 'part' is taken by value, so what each iteration adds is lost; take it by reference [gpu-lambda-lost-write]
  // note: this writes the copy
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double part) { part += x(i); }, result);
  // CHECK-FIXES: KOKKOS_LAMBDA(int i, double &part) { part += x(i); }
  return result;
}
