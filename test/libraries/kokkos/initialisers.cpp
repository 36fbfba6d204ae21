// clang drops a member's initialiser that fails in an instance, and keeps the rest.
// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

template <class T>
struct Rows {
  Kokkos::View<T **> All;
  Kokkos::View<T *, Kokkos::LayoutStride> First;
  // warning: rank 2
  // note: keep the remaining dimensions with Kokkos::ALL
  Rows() : All("all", 4, 4), First(Kokkos::subview(All, Kokkos::ALL)) {}
};

Rows<double> Made;
