// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

using Kokkos::ALL;
using Grid = Kokkos::View<double ***>;
using Line = Kokkos::View<double *, Kokkos::LayoutStride>;
using Plane = Kokkos::View<double **, Kokkos::LayoutStride>;

void smooth(const Plane &);

Line wrong(Grid grid, Line line, Plane plane, int k) {
  // warning: this subview has 2 arguments for a view of rank 3
  // note: keep the remaining dimensions with Kokkos::ALL
  auto few = Kokkos::subview(grid, k, ALL);
  // warning: this subview has 4 arguments for a view of rank 3
  auto many = Kokkos::subview(grid, k, ALL, ALL, ALL);
  // warning: rank 1 (of 3: 'k' drops dimension 0, '2' drops dimension 2), but is assigned to a view of rank 2
  plane = Kokkos::subview(grid, k, ALL, 2);
  // warning: rank 2 (of 3: 'k' drops dimension 0), but is used to initialise a view of rank 1
  // note: declare it as 'Kokkos::View<double**, Kokkos::LayoutStride>'
  // note: declare it as 'auto'
  Line first(Kokkos::subview(grid, k, std::make_pair(0, 1), ALL()));
  // warning: but is passed as a view of rank 2
  smooth(Kokkos::subview(grid, 0, 0, ALL));
  // warning: but is deep-copied from a view of rank 1
  Kokkos::deep_copy(Kokkos::subview(grid, 0, ALL, ALL), line);
  // warning: no dimension is dropped), but is deep-copied to a view of rank 2
  auto whole = Kokkos::subview(grid, ALL, ALL, ALL);
  // note: deep-copied to a view of rank 2 here
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), plane, whole);
  // warning: but is declared as a view of rank 2
  Plane built(grid, 0, 0, ALL);
  // warning: but is returned as a view of rank 1
  return Kokkos::subview(grid, 0, 0, 0);
}

template <class T>
struct Mesh {
  Kokkos::View<T **> cells;
  void row(int i) {
    // warning: this subview has 1 argument for a view of rank 2
    // note: keep the remaining dimensions with Kokkos::ALL
    auto values = Kokkos::subview(cells, i);
    values(0) = 1;
  }
};
void use(Mesh<float> mesh) { mesh.row(0); }

template <class V>
auto front(V v) {
  if constexpr (V::rank == 2)
    return Kokkos::subview(v, 0, ALL);
  else
    return Kokkos::subview(v, 0, 0, ALL);
}

Line right(Grid grid, Plane plane, Kokkos::View<int *[3]> triples) {
  plane = Kokkos::subview(grid, 1, Kokkos::make_pair(2, 3), ALL);
  Kokkos::deep_copy(Kokkos::subview(grid, 0, ALL, ALL), 1.0);
  double value;
  Kokkos::deep_copy(value, Kokkos::subview(grid, 0, 0, 0));
  Kokkos::View<int *, Kokkos::LayoutStride> column(triples, ALL, 1);
  smooth(Kokkos::subview(grid, ALL, ALL, 0));
  front(plane);
  return front(grid);
}

void dual(Kokkos::DualView<int **> table, Kokkos::DualView<int **> part) {
  const std::pair<int, int> top(0, 2);
  part = Kokkos::subview(table, top, ALL);
  // warning: this subview has 1 argument for a view of rank 2
  // note: keep the remaining dimensions with Kokkos::ALL
  auto few = Kokkos::subview(table, top);
}
