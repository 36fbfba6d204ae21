// Kokkos's own traits say whether the host can read CudaSpace.
// RUN: %check -- -isystem %own_inputs/kokkos-cuda
// RUN: gpu-lambda-tidy %s -- -isystem %own_inputs/kokkos-cuda -DKOKKOS_ENABLE_IMPL_CUDA_UNIFIED_MEMORY
#include <Kokkos_Core.hpp>

double first() {
  // note: 'cells' is declared here
  Kokkos::View<double *> cells("c", 4);
  // warning: [gpu-lambda-view-space]
  return cells(0);
}
