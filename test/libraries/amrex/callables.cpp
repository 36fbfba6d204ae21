// RUN: %check -- -I %own_inputs/amrex
#include <AMReX_Gpu.H>
#include <cmath>

using namespace amrex;

// note: declared here
Real limited(Real X) { return X < 0 ? 0 : X; }
// CHECK-FIXES: AMREX_GPU_HOST_DEVICE Real limited
AMREX_GPU_DEVICE Real damped(Real X) { return std::exp(-X); }

struct Level {
  Real Viscosity;
  void diffuse(Real *U) {
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] *= Viscosity; });
    // CHECK-FIXES: U[I] *= local_Viscosity;
    LoopOnCpu(8, [&](int I) { U[I] = limited(Viscosity); });
  }
};

void calls(Real *U) {
  // warning: [gpu-lambda-host-call]
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] = limited(damped(U[I])); });
}

void unannotated(Real *U) {
  // warning: [gpu-lambda-local-functor]
  // note: reaches a kernel through 'amrex::ParallelFor' here
  ParallelFor(8, [=](int I) { U[I] = 0; });
  // CHECK-FIXES: [=] AMREX_GPU_{{.*}}DEVICE
}

// note: declared here
Real clipped(Real X) { return X > 1 ? 1 : X; }
// CHECK-FIXES: AMREX_GPU_HOST_DEVICE Real clipped

// Of two callables, the annotation tells which one is the kernel.
void driven(Real *U) {
  const int Count = 8;
  // note: launched here
  AnyCTO([&](auto Body) { ParallelFor(limited(Count), Body); },
         // warning: [gpu-lambda-host-call]
         [=] AMREX_GPU_DEVICE(int I) { U[I] = clipped(U[I]); });
}
