// ParallelFor and copyAsync return while the device works.
// RUN: %check -- -I %own_inputs/amrex
#include <AMReX_Gpu.H>

using namespace amrex;

Real afterCopy(Gpu::DeviceVector<Real> &Device) {
  Gpu::PinnedVector<Real> Host(8);
  // note: this writes it, and is not waited for
  Gpu::copyAsync(Gpu::deviceToHost, Device.begin(), Device.end(), Host.begin());
  Real Sum = 0;
  for (int I = 0; I < Host.size(); ++I)
    // warning: the host reads 'Host' while the device may still be writing it
    Sum += Host[I];
  return Sum;
}

Real afterLaunch() {
  Gpu::ManagedVector<Real> Shared(8);
  Real *Cells = Shared.data();
  // note: this writes it, and is not waited for
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { Cells[I] = I; });
  // warning: the host reads 'Shared' while the device may still be writing it
  return Shared[0];
}

// Correct code.

Real waits(Gpu::DeviceVector<Real> &Device) {
  Gpu::PinnedVector<Real> Host(8), Other(8);
  Gpu::copyAsync(Gpu::deviceToHost, Device.begin(), Device.end(), Host.begin());
  const Real Before = Other[0];
  Gpu::streamSynchronize();
  return Host[0] + Before;
}

Real waitsInBuildForGpu() {
  Gpu::ManagedVector<Real> Shared(8);
  Real *Cells = Shared.data();
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { Cells[I] = I; });
#ifdef AMREX_USE_GPU
  Gpu::streamSynchronize();
#endif
  return Shared[0] + Cells[0];
}

Real leavesLoopOverBoxes() {
  Gpu::ManagedVector<Real> Shared(8);
  Real *Cells = Shared.data();
  {
    MFIter Boxes;
    ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { Cells[I] = I; });
  }
  return Shared[0];
}

Real reduces() {
  Gpu::ManagedVector<Real> Shared(8);
  Real *Cells = Shared.data();
  const Real Sum = Reduce::Sum(8, [=] AMREX_GPU_DEVICE(int I) { return Cells[I] = I; });
  return Shared[0] / Sum;
}

Real readsCopy() {
  Gpu::ManagedVector<Real> Shared(8);
  Gpu::ManagedVector<Real> Old = Shared;
  Real *Cells = Shared.data();
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { Cells[I] = I; });
  return Old[0];
}
