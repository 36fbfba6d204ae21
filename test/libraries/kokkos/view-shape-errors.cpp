// Mistakes that do not compile, for which clang keeps only a part of the code.
// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

template <class V>
// note: 'Grid' is declared here
void fill(V Grid) {
  // warning: this view has rank 2 and needs as many indices, but is given 1
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { Grid(I) = 0; });
}

template <class V>
KOKKOS_FUNCTION double corner(V Any) {
  if constexpr (V::rank == 1)
    return Any(0);
  else
    return Any(0, 0);
}

struct Field {
  // note: 'Points' is declared here
  Kokkos::View<double *[3]> Points;
  // warning: rank 2 and needs as many indices, but is given 3
  KOKKOS_FUNCTION double at(int I) const { return Points(I, 0, 0) + corner(Points); }
};

// note: 'Points' is declared here
// note: 'Wider' is declared here
void run(Kokkos::View<double *[3]> Points, Kokkos::View<double *[4]> Wider) {
  fill(Points);
  // warning: extent 1 is 3 here, but the type of the view fixes it at 4
  Wider = Points;
  // warning: extent 1 is 3 in the source and 4 in the destination
  Kokkos::deep_copy(Wider, Points);
}
