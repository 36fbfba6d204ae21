// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <algorithm>
#include <memory>
#include <vector>

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;
using Vector = Kokkos::View<double *>;
using HostVector = Kokkos::View<double *, Kokkos::HostSpace>;

template <class V>
// note: 'Any' is declared here
KOKKOS_FUNCTION double at(const V &Any, int I) {
  // warning: 'Any' is in host memory
  return Any(I);
}

template <class V>
struct Clear {
  V Target;
  // warning: 'Target' is in host memory
  KOKKOS_FUNCTION void operator()(int I) const { Target(I) = 0; }
};

void hostViewsInKernels(Vector X, HostVector H, Kokkos::DualView<double *> Dual) {
  // note: 'Mirror' is declared here
  auto Mirror = Kokkos::create_mirror_view(X);
  // note: launched here
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) {
    // warning: 'Mirror' is in host memory
    X(I) = Mirror(I);
    // note: also used here
    X(I) += Mirror[I] + H.extent(0);
    // note: 'at' is called here
    X(I) += at(H, I) + at(X, I); });
  // note: launched here
  Kokkos::parallel_for(4, Clear<Vector::HostMirror>{Mirror});
  // note: 'Part' is declared here
  auto Part = Kokkos::subview(Dual.view_host(), Kokkos::make_pair(0, 2));
  using Teams = Kokkos::TeamPolicy<>;
  // note: launched here
  Kokkos::parallel_for(Teams(1, 1), KOKKOS_LAMBDA(const Teams::member_type &Team) {
    // warning: 'Part' is in host memory
    Kokkos::parallel_for(Kokkos::TeamThreadRange(Team, 2), [&](int I) { Part(I) = 0; }); });
}

template <class Exec>
struct Mesh {
  // note: 'Nodes' is declared here
  Kokkos::View<double *, typename Exec::memory_space> Nodes;
  // warning: 'Nodes' is in device memory
  double first() const { return Nodes(0); }
  double last() const { return Nodes(Nodes.size() - 1); }
};

// note: 'X' is declared here
// note: 'Y' is declared here
void deviceViewsOnHost(Vector X, Vector Y, std::shared_ptr<Vector> Shared, int *Indices) {
  Mesh<Device>().first();
  Mesh<Host>().last();
  // warning: this view is in device memory
  (*Shared)(0) = 1;
  // warning: 'X' is in device memory
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 4), [=](int I) { X(I) = 0; });
  // warning: 'Y' is in device memory
  std::for_each(Indices, Indices + 2, [&](int I) { Y(I) = 0; });
}

void copies(Kokkos::View<double **> M, Kokkos::View<double **, Kokkos::HostSpace> H,
            HostVector Line, Vector Packed) {
  // warning: deep_copy of a strided view between host and device
  // note: this subview is strided
  Kokkos::deep_copy(Line, Kokkos::subview(M, 1, Kokkos::ALL));
  // warning: deep_copy of a strided view between host and device
  // note: this subview is strided
  Kokkos::deep_copy(Device(), Kokkos::subview(H, Kokkos::ALL, 1), Packed);
  // warning: cannot turn LayoutRight into LayoutLeft
  Kokkos::deep_copy(M, H);
  Kokkos::deep_copy(Line, Kokkos::subview(M, Kokkos::ALL, 1));
  Kokkos::deep_copy(Packed, Kokkos::subview(M, 1, Kokkos::ALL));
  Kokkos::deep_copy(Kokkos::create_mirror_view(M), M);
}

struct OnHost {};
struct OnDevice {};
struct TwoSides {
  Vector X;
  HostVector H;
  KOKKOS_FUNCTION void operator()(OnDevice, int I) const { X(I) = 0; }
  void operator()(OnHost, int I) const { H(I) = 0; }
};

template <class V>
void clearWhereItIs(V Any) {
  Kokkos::parallel_for(Kokkos::RangePolicy<typename V::execution_space>(0, 4), KOKKOS_LAMBDA(int I) { Any(I) = 0; });
}

template <class V>
double peek(V Any) {
  if constexpr (Kokkos::SpaceAccessibility<Host, typename V::memory_space>::accessible)
    return Any(0);
  return 0;
}

#ifdef KOKKOS_ENABLE_CUDA
using Managed = Kokkos::CudaUVMSpace;
#else
using Managed = Kokkos::HostSpace;
#endif
#ifndef MEMORY
#define MEMORY Kokkos::HostSpace
#endif

double right(Vector X, HostVector H, Kokkos::View<double *, Managed> U,
             Kokkos::View<double *, MEMORY> Configured) {
  clearWhereItIs(X);
  clearWhereItIs(H);
  Kokkos::parallel_for(Kokkos::RangePolicy<OnDevice>(0, 4), TwoSides{X, H});
  Kokkos::parallel_for(Kokkos::RangePolicy<Host, OnHost>(0, 4), TwoSides{X, H});
  auto Uploaded = Kokkos::create_mirror_view_and_copy(Device(), H);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { U(I) = Uploaded(I) + Configured(I); });
  auto Copy = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), X);
#ifndef KOKKOS_ENABLE_CUDA
  X(0) = 0;
#endif
  return Copy(0) + U(0) + peek(X) + X.extent(0) + sizeof(X(0)) + (X.data() != nullptr);
}

template <class V>
struct Deduced {
  explicit Deduced(V Target) : Target(Target) {}
  // warning: 'Target' is in host memory
  KOKKOS_FUNCTION void operator()(int I) const { Target(I) = 0; }
  V Target;
};

// note: 'H' is declared here
void otherShapes(Kokkos::View<double **> M, HostVector H, const std::vector<Vector> &All) {
  // note: launched here
  Kokkos::parallel_for(4, Deduced(H));
  // note: 'Each' is declared here
  for (const auto &Each : All)
    // warning: 'Each' is in device memory
    Each(0) = 0;
  // warning: deep_copy of a strided view between host and device
  // note: this subview is strided
  Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), Kokkos::subview(M, 1, Kokkos::ALL));
}

// A build for a GPU never calls these, and has no inner lambda.
double first(const Vector &V) { return V(0); }
double twiceFirst(const Vector &V) { return 2 * first(V); }
#ifndef APP_USE_GPU
double onlyOnCpus(const Vector &V) { return twiceFirst(V); }
#define FOR_LANES(Body) forLanes([&](int Lane) { Body; })
#endif
template <class F>
KOKKOS_FUNCTION void forLanes(const F &Body) { Body(0); }
void vectorised(Vector V) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { FOR_LANES(V(I) = Lane); });
}
