// A mirror that the host fills must be copied to its view.
// REQUIRES: kokkos
// RUN: %check -- %kokkos
#include <Kokkos_Core.hpp>

struct Mesh {
  Kokkos::View<int *> Nodes;
  Kokkos::View<int *, Kokkos::HostSpace> Marks;

  void forgets() {
    // note: the mirror is made here
    auto Host = Kokkos::create_mirror_view(Nodes);
    Kokkos::deep_copy(Host, Nodes);
    for (size_t I = 0; I < Host.extent(0); ++I)
      // warning: the host writes the mirror 'Host', but nothing copies it to its view
      Host(I) += 1;
  }

  // Correct code.

  void sends() {
    auto Host = Kokkos::create_mirror_view(Nodes);
    Host(0) = 1;
    Kokkos::deep_copy(Nodes, Host);
  }

  auto returnsIt() {
    auto Host = Kokkos::create_mirror_view(Nodes);
    Host(0) = 1;
    return Host;
  }

  int usesItAsScratch() {
    auto Host = Kokkos::create_mirror_view(Nodes);
    Host(0) = 1;
    return Host(0);
  }

  void mirrorsTheHost() {
    auto Same = Kokkos::create_mirror_view(Marks);
    Same(0) = 1;
  }

  void sendsInBuildForGpu() {
    auto Host = Kokkos::create_mirror_view(Nodes);
    Host(0) = 1;
#ifdef KOKKOS_ENABLE_CUDA
    Kokkos::deep_copy(Nodes, Host);
#endif
  }
};
