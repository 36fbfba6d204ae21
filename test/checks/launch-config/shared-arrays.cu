// RUN: %check
__global__ void overlapping(const float *a, const float *b) {
  extern __shared__ float left[], right[];
  left[threadIdx.x] = a[threadIdx.x];
  // warning: this overwrites 'left', since all 'extern __shared__' arrays start at one address
  right[threadIdx.x] = b[threadIdx.x];
}

__global__ void apart(const float *a, const float *b) {
  extern __shared__ float left[], right[];
  left[threadIdx.x] = a[threadIdx.x];
  right[blockDim.x + threadIdx.x] = b[threadIdx.x];
}

__global__ void oneAfterTheOther(const float *a, int *counts) {
  extern __shared__ float values[];
  extern __shared__ int flags[];
  values[threadIdx.x] = a[threadIdx.x];
  counts[threadIdx.x] = values[threadIdx.x] > 0;
  flags[threadIdx.x] = counts[threadIdx.x];
}
