version: 1
name: AMReX
namespace: amrex
headers: [AMReX.H, AMReX_]
shares-namespace: true
has-dependents: true
annotations:
  host-device: [AMREX_GPU_HOST_DEVICE]
  device: [AMREX_GPU_DEVICE]
  host: [AMREX_GPU_HOST]
  host-branch: [AMREX_IF_ON_HOST]
  inline-kernel: [AMREX_*FOR_*, AMREX_*LAUNCH*_LAMBDA*]
  complete: true
launchers: [ParallelFor, ParallelForRNG, For, launch, single_task, ParReduce, ReduceOps::eval, Reduce::Sum, Reduce::Min,
  Reduce::Max, Reduce::MinMax, Reduce::AnyOf, Scan::PrefixSum]
asynchronous-launchers: [ParallelFor, ParallelForRNG, For, launch, single_task]
serial-launchers: [single_task, launch]
immediate-callers: [Loop, LoopConcurrent, LoopOnCpu, LoopConcurrentOnCpu]
gpu-tests: [Gpu::inLaunchRegion, Gpu::notInLaunchRegion, Arena::isDeviceAccessible, Arena::isHostAccessible]
callables: const
reduction-advice: "'amrex::ParReduce', or an atomic such as 'amrex::Gpu::Atomic::AddNoRet'"
containers:
  Gpu::DeviceVector, Gpu::NonManagedDeviceVector, Gpu::AsyncVector, Gpu::AsyncArray: device
  Gpu::ManagedVector, Gpu::ManagedDeviceVector, Gpu::PinnedVector, Gpu::HostVector: managed
  PODVector: unknown
host-only-types: [Vector, MultiFab, iMultiFab]
functions:
  CoordSys::CellSize, CoordSys::InvCellSize, Geometry::ProbLo, Geometry::ProbHi: {does: lend, memory: host}
  GeometryData::CellSize, GeometryData::ProbLo, GeometryData::ProbHi, RealBox::lo, RealBox::hi: {does: lend, memory: host}
  Box*::loVect, Box*::hiVect, IntVect*::getVect, Vector::dataPtr: {does: lend, memory: host}
  Gpu::htod_memcpy: {does: copy, direction: host-to-device, parameters: [to, from, bytes]}
  Gpu::dtoh_memcpy: {does: copy, direction: device-to-host, parameters: [to, from, bytes]}
  Gpu::htod_memcpy_async: {does: copy, direction: host-to-device, parameters: [to, from, bytes], asynchronous: true}
  Gpu::dtoh_memcpy_async: {does: copy, direction: device-to-host, parameters: [to, from, bytes], asynchronous: true}
  Gpu::copy: {does: copy, parameters: [kind, from, other, to]}
  Gpu::copyAsync: {does: copy, parameters: [kind, from, other, to], asynchronous: true}
  Gpu::synchronize, Gpu::streamSynchronize, Gpu::streamSynchronizeAll: {does: wait}
  PODVector::size, PODVector::empty: {does: nothing}
