// Mistakes that pass every test in a build without a GPU.
// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <vector>

using View = Kokkos::View<double *>;

double neverFilled(View x) {
  // note: copy the view to the mirror
  // note: the mirror is made here
  auto h = Kokkos::create_mirror_view(x);
  // warning: the host reads 'h', a mirror that holds only zeros in a build for a GPU
  return h(0);
}

double mirrorBehind(View x) {
  auto h = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  // note: the device writes the view here
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = i; });
  // warning: the host reads 'h', but the device has changed its view since the last deep_copy or sync
  return h(0);
}

void viewNeverFilled(View y, int n) {
  View x("x", n);
  auto h = Kokkos::create_mirror_view(x);
  for (int i = 0; i < n; ++i)
    // note: the host writes the mirror here
    h(i) = i;
  Kokkos::deep_copy(h, x);
  // warning: this kernel reads 'x', but only its mirror has been filled
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { y(i) = x(i); });
}

void afterMuchBranching(View y, int count, char **words) {
  const int rows = count > 1 ? atoi(words[1]) : 8, columns = count > 2 ? atoi(words[2]) : 8;
  View x("x", rows * columns);
  auto h = Kokkos::create_mirror_view(x);
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      // note: the host writes the mirror here
      h(i * columns + j) = 1;
  // warning: this kernel reads 'x', but only its mirror has been filled
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { y(i) = x(i); });
}

void mirrorAsScratch(View y) {
  View x("x", 8), zeros("zeros", 8);
  auto h = Kokkos::create_mirror_view(x);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = zeros(i); });
  h(0) = 0;
  Kokkos::deep_copy(h, x);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { y(i) = x(i); });
}

void viewBehind(View y) {
  View x("x", 8);
  Kokkos::deep_copy(x, y);
  auto h = Kokkos::create_mirror_view(x);
  for (int i = 0; i < 8; ++i)
    // note: the host writes the mirror here
    h(i) = i;
  // warning: this kernel reads 'x', but the host has changed its mirror
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { y(i) = x(i); });
}

double dualView(bool syncs) {
  Kokkos::DualView<double *> d("d", 8);
  auto x = d.view_device();
  // note: the device writes the view here
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = i; });
  d.modify_device();
  if (syncs) {
    d.sync_host();
    return d.h_view(0);
  }
  // warning: the host reads 'h_view', but the device has changed its view
  return d.h_view(1);
}

double otherViews() {
  // note: 'x' is declared here
  View x("x", 8);
  // note: 'any' is declared here
  Kokkos::DynRankView<double> any("any", 8);
  // note: 'shifted' is declared here
  Kokkos::Experimental::OffsetView<double *> shifted("shifted", {-1, 4});
  // warning: the host uses the data() of a view that is in device memory in a build for a GPU
  double sum = x.data()[0];
  // warning: 'any' is in device memory in a build for a GPU
  sum += any(0);
  // warning: 'shifted' is in device memory in a build for a GPU
  return sum + shifted(0);
}

void unmanaged() {
  // note: the memory belongs to this 'std::vector'
  std::vector<double> v(8);
  Kokkos::View<double *, Kokkos::MemoryUnmanaged> x(v.data(), 8);
  // warning: 'x' is in host memory, which this kernel cannot read on a GPU
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = i; });
}

void inKernels(View x, View y) {
  // warning: device code calls 'Kokkos::deep_copy', which is a host function
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int) { Kokkos::deep_copy(x, y); });
  // warning: which is a host function
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int) { View scratch("scratch", 3); });
  // warning: use 'Kokkos::parallel_reduce', or an atomic such as 'Kokkos::atomic_add' [gpu-lambda-reduction-race]
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(0) += y(i); });
}

void outlivesFinalize() {
  Kokkos::initialize();
  // warning: 'x' still holds the memory of a view when Kokkos is finalised
  View x("x", 8);
  // note: Kokkos is finalised here
  Kokkos::finalize();
}

void outlivesGuard() {
  // warning: 'x' still holds the memory of a view when Kokkos is finalised
  View x;
  // note: this guard finalises Kokkos first
  Kokkos::ScopeGuard guard;
  x = View("x", 8);
}

// Correct code.

double roundTrip(View y) {
  View x("x", 8);
  auto h = Kokkos::create_mirror_view(x);
  for (int i = 0; i < 8; ++i)
    h(i) = h(i) + i;
  Kokkos::deep_copy(x, h);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) += y(i); });
  Kokkos::deep_copy(Kokkos::subview(h, std::make_pair(0, 4)), Kokkos::subview(x, std::make_pair(0, 4)));
  return h(0);
}

double separateCopy(View x) {
  auto before = Kokkos::create_mirror(x);
  Kokkos::deep_copy(before, x);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = i; });
  return before(0);
}

void wrapsDeviceMemory(View x, Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Atomic>> total) {
  Kokkos::View<double *, Kokkos::MemoryUnmanaged> part(x.data(), 4);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { total(0) += part(i); });
}

void endsInTime() {
  Kokkos::initialize();
  View x("x", 8);
  Kokkos::View<double *, Kokkos::MemoryUnmanaged> borrowed = x;
  {
    View y("y", 8);
  }
  x = View();
  Kokkos::finalize();
}
