// RUN: %check -- -I %own_inputs/amrex
#include <AMReX_Gpu.H>

using namespace amrex;

void spacing(Real *U, const Geometry &Domain) {
  // note: the memory belongs to this 'amrex::CoordSys'
  const Real *OnHost = Domain.CellSize();
  // warning: [gpu-lambda-host-pointer]
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] /= OnHost[0]; });
  const Triple Copied = Domain.CellSizeArray();
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] /= Copied[0]; });
}

void corners(Real *U, const Box &Tile) {
  // note: the memory belongs to this 'amrex::Box'
  const int *OnHost = Tile.loVect();
  // warning: [gpu-lambda-host-pointer]
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] = OnHost[0]; });
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] = Tile.loVect()[0]; });
}

void tables(Real *U) {
  Vector<Real> Host(8);
  // warning: [gpu-lambda-host-state-capture]
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] = Host[I]; });
  Gpu::DeviceVector<Real> Device(8);
  Gpu::copy(Gpu::hostToDevice, Host.begin(), Host.end(), Device.begin());
  const Real *Table = Device.data();
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] = Table[I]; });
}

Real elements() {
  Gpu::DeviceVector<Real> Device(8);
  Gpu::ManagedVector<Real> Managed(8);
  Managed[0] = 1;
  // warning: [gpu-lambda-device-on-host]
  return Device[0];
}

void eitherSide(Real *U) {
  Vector<Real> Host(8);
  Gpu::DeviceVector<Real> Device(8);
  const Real *Table = Gpu::inLaunchRegion() ? Device.data() : Host.data();
  ParallelFor(8, [=] AMREX_GPU_DEVICE(int I) { U[I] = Table[I]; });
}

void kernelInMacro() {
  Gpu::DeviceVector<Real> Device(8);
  Real *Table = Device.data();
  AMREX_FOR_1D(8, I, { Table[I] = 0; });
}
