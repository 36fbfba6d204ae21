// Just the ranks of Kokkos's views, so that the example needs no installation.
#pragma once
#include <type_traits>

namespace Kokkos {

struct LayoutStride {};
struct ALL_t {};
constexpr ALL_t ALL;

template <class Data> constexpr int rank_of = 0;
template <class Data> constexpr int rank_of<Data *> = 1 + rank_of<Data>;

template <int Rank> struct Subview {
  static constexpr int rank = Rank;
};

template <class Data, class Layout = LayoutStride> struct View {
  static constexpr int rank = rank_of<Data>;
  View() = default;
  View(Subview<rank>) {}
};

template <class Data, class... Args>
Subview<(std::is_same_v<Args, ALL_t> + ...)> subview(View<Data>, Args...) {
  return {};
}

} // namespace Kokkos
