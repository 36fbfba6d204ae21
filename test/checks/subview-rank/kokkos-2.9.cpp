// RUN: %check -- %stand_ins -DRELEASE=29
// RUN: %check --option gpu-lambda-subview-rank.SupportKokkos29=true -- %stand_ins -DRELEASE=30
// RUN: gpu-lambda-tidy %s -- %stand_ins -DRELEASE=28
// RUN: gpu-lambda-tidy %s -- %stand_ins -DRELEASE=30
#include <Kokkos_Legacy.hpp>
using namespace Kokkos;

void subviews(View<double[2][3][4], LayoutLeft> left, View<double[2][3], LayoutRight> right, View<double *[3], LayoutLeft> dynamic) {
  // CHECK-FIXES: subview(left, Kokkos::pair<int, int>(0, left.extent(0)), ALL, 0);
  // warning: Kokkos 2.9.00 rejects this subview
  subview(left, ALL, ALL, 0);
  subview(left, 0, ALL, ALL);
  subview(left, ALL, pair<int, int>(0, 1), 0);
  subview(right, ALL, ALL);
  subview(dynamic, ALL, ALL);
}

// A GPU's default layout is LayoutLeft.
void defaultLayout(View<double[2][3]> cells) {
  // warning: Kokkos 2.9.00 rejects this subview
  subview(cells, ALL, 1);
}
