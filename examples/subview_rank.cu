// Two indices leave one dimension, not the two that a plane needs.
#include "mini_kokkos.h"

int main() {
  Kokkos::View<double ***> grid;
  Kokkos::View<double **> plane = Kokkos::subview(grid, 1, 2, Kokkos::ALL);
  return plane.rank != 2;
}
