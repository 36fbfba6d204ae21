// Stands in for a later SYCL, which has the proposed kernel_function.
#pragma once

#define __LIBSYCL_MAJOR_VERSION 99

namespace sycl {
inline namespace _V1 {
namespace ext::oneapi::experimental {
struct properties_tag {};
template <class... Values>
struct properties {};
template <class Kernel, class List>
struct kernel_function {
  kernel_function(Kernel Body, List) : Body(Body) {}
  void operator()() const { Body(); }
  List get(properties_tag) const { return {}; }
  Kernel Body;
};
} // namespace ext::oneapi::experimental

struct reduction_impl {};

struct queue {
  template <class... Args>
  void single_task(const Args &...) {}
  template <class... Args>
  void parallel_for(const Args &...) {}
};
} // namespace _V1
} // namespace sycl
