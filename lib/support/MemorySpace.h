#pragma once

#include <cstdint>

namespace gpulambda {

enum class MemorySpace : uint8_t {
  Unknown,
  Host,
  Device,
  /// All memory that both sides read, pinned memory too.
  Managed,
  /// What the host gets as the address of a __device__ variable. Neither side
  /// can use it.
  Shadow,
};

/// The functions that free what each other allocate.
enum class Allocator : uint8_t {
  Unknown,
  Host,
  Cuda,
  Pinned,
  Sycl,
  Kokkos,
  CudaArray
};

/// The values of cudaMemcpyKind.
enum class Direction : uint8_t {
  HostToHost,
  HostToDevice,
  DeviceToHost,
  DeviceToDevice,
  /// The runtime goes by the pointers.
  Default,
};

/// Where code runs.
enum class Side : uint8_t { Host, Device };

constexpr MemorySpace ownSpaceOf(Side S) {
  return S == Side::Host ? MemorySpace::Host : MemorySpace::Device;
}

constexpr Side opposite(Side S) {
  return S == Side::Host ? Side::Device : Side::Host;
}

} // namespace gpulambda
