// What tells Kokkos 2.9.00 from its neighbours. RELEASE is 28, 29 or 30.
#pragma once
#if RELEASE >= 30
#define KOKKOS_ATTRIBUTE_NODISCARD
#endif

namespace Kokkos {
namespace Impl {
struct ALL_t {};
#if RELEASE >= 29
template <class...>
struct SubViewDataTypeImpl;
#endif
} // namespace Impl
constexpr Impl::ALL_t ALL;
struct LayoutLeft {};
struct LayoutRight {};
template <class A, class B>
struct pair {
  pair(A, B) {}
};
template <class Data, class... Properties>
struct View {
  int extent(int) const { return 1; }
};
template <class V, class... Args>
int subview(V, Args...) { return 0; }
} // namespace Kokkos
