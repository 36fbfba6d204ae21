// REQUIRES: kokkos
// RUN: %check --partial -- %kokkos -isystem %own_inputs/installed
#include <particles.hpp>

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;

struct Integrator {
  float Step;
  void push(Kokkos::View<float *> X) {
    // note in a header: launched here
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    // optional note: or capture a copy of the whole object
    particles::forEach(Device(), KOKKOS_LAMBDA(int I) { X(I) += Step; });
    // CHECK-FIXES: X(I) += local_Step;
  }
  void pushOnHost(Kokkos::View<float *, Host> X) {
    particles::forEach(Host(), KOKKOS_LAMBDA(int I) { X(I) += Step; });
  }
};

void firstPosition(particles::Cloud<Device> &There, particles::Cloud<Host> &Here) {
  // note: 'Far' is declared here
  auto Far = particles::slice<0>(There);
  // note in a header: in this library
  // warning: 'Far' is in device memory
  Far(0) = 1;
  auto Near = particles::slice<0>(Here);
  Near(0) = 1;
}
