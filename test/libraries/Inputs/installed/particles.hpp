// A stand-in for an installed library that is built on Kokkos.
#pragma once
#include <Kokkos_Core.hpp>

namespace particles {
template <class Memory> struct Slice {
  KOKKOS_FUNCTION float &operator()(int I) const { return Values(I); }
  Kokkos::View<float *, Memory> Values;
};

template <class Space> struct Cloud {
  using Memory = typename Space::memory_space;
  template <int Member> using SliceOf = Slice<Memory>;
};

template <int Member, class C> typename C::template SliceOf<Member> slice(const C &) { return {}; }

template <class Space, class F> void forEach(const Space &On, const F &Body) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(On, 0, 4), KOKKOS_LAMBDA(int I) { Body(I); });
}
} // namespace particles
