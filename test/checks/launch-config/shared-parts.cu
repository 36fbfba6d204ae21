// Pointers to the parts of a shared array.
// RUN: %check
__global__ void pairs(float *x) {
  extern __shared__ float space[];
  float *first = space, *second = &first[blockDim.x];
  first[threadIdx.x] = x[0];
  // note: indexed here
  second[threadIdx.x] = x[1];
}

__global__ void bytes(double *x) {
  extern __shared__ char raw[];
  double *sums = reinterpret_cast<double *>(raw);
  // note: indexed here
  sums[threadIdx.x] = x[0];
}

// The offset counts other elements than the index.
__global__ void mixed(float *x) {
  extern __shared__ char raw[];
  float *second = reinterpret_cast<float *>(raw + blockDim.x);
  second[threadIdx.x] = x[0];
}

void launch(float *x, double *y, int threads) {
  // warning: 'pairs' indexes the shared array 'second' beyond its end
  pairs<<<1, threads, threads * sizeof(float)>>>(x);
  pairs<<<1, threads, 2 * threads * sizeof(float)>>>(x);
  // warning: 'bytes' indexes the shared array 'sums' beyond its end
  bytes<<<1, 64, 32 * sizeof(double)>>>(y);
  bytes<<<1, 64, 64 * sizeof(double)>>>(y);
  mixed<<<1, 64, 64 + 64 * sizeof(float)>>>(x);
}
