// RUN: %check %hip
#include <hip/hip_runtime.h>

__global__ void addUp(const float *X, float *Sums) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  // warning: threads that differ in 'threadIdx.x' update this one element
  Sums[0] += X[I];
  Sums[1 + I] += X[I];
}

// note: launched here
void run(const float *X, float *Sums) { addUp<<<4, 64>>>(X, Sums); }
