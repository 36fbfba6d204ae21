// The checks that are written for CUDA, in a build without a GPU.
// REQUIRES: kokkos
// RUN: %check --partial -- %kokkos
#include <Kokkos_Core.hpp>
#include <vector>

using Vector = Kokkos::View<double *>;
using Teams = Kokkos::TeamPolicy<>;
using OnHost = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>;

struct Body {
  Vector Speed;
  double Drag = 0.5;

  void slow() {
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    // optional note: or capture a copy of the whole object
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { Speed(I) *= Drag; });
    // CHECK-FIXES: KOKKOS_LAMBDA(int I) { local_Speed(I) *= local_Drag; }
    Kokkos::parallel_for(OnHost(0, 1), [this](int) { Drag = 1; });
    Kokkos::parallel_for(Teams(1, 1), *this);
  }
  KOKKOS_FUNCTION void operator()(const Teams::member_type &Team) const {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(Team, 4), [&](int I) { Speed(I) = Drag; });
    Kokkos::single(Kokkos::PerTeam(Team), [this] { Speed(0) = Drag; });
  }
};

struct Scale {
  // warning: [gpu-lambda-ref-capture]
  const Vector &X;
  // note: read on the device here
  KOKKOS_FUNCTION void operator()(int I) const { X(I) *= 2; }
};

void references() {
  // note: 'X' is declared here, on the host's stack
  const Vector X("x", 4);
  // note: launched here
  Kokkos::parallel_for(4, Scale{X});
  // warning: [gpu-lambda-local-functor]
  // note: reaches a kernel through 'Kokkos::parallel_for' here
  Kokkos::parallel_for(4, [&](int I) { X(I) = 0; });
}

void hostMemory(Vector X) {
  // note: the memory belongs to this 'std::vector'
  std::vector<double> Table(4);
  const double *Data = Table.data();
  // warning: [gpu-lambda-host-pointer]
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { X(I) = Data[I]; });
  // warning: [gpu-lambda-host-state-capture]
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { X(I) = Table[I]; });
}

template <bool Scales>
void restricted(Vector X) {
  // note: in this lambda
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) {
    if constexpr (Scales)
      // warning: [gpu-lambda-nvcc-restriction]
      X(I) *= 2; });
}
template void restricted<true>(Vector);

class WorkAround {
#ifdef __NVCC__
public:
#endif
  void clear(Kokkos::View<double *> X) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { X(I) = 0; });
  }
};
