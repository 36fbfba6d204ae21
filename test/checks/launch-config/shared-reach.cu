// A block has no more threads than its shared arrays have elements.
// RUN: %check
__global__ void sum(float *x) {
  __shared__ float partial[256];
  // note: indexed here
  partial[threadIdx.x] = x[threadIdx.x];
  if (blockDim.x == 1024 && threadIdx.x < 512)
    x[0] = partial[threadIdx.x + 512];
}

__global__ void transpose(float *x) {
  __shared__ float tile[16][17];
  // note: indexed here
  tile[threadIdx.y][threadIdx.x] = x[0];
}

__global__ void withHalo(float *x) {
  extern __shared__ float staged[];
  // note: indexed here
  staged[threadIdx.x + 2] = x[threadIdx.x];
}

__global__ void inWarps(float *x) {
  __shared__ float warps[32];
  if (threadIdx.x < 32)
    warps[threadIdx.x] = 0;
  warps[threadIdx.x / 32] = x[0];
}

bool fits(int threads);

void launch(float *x, int threads) {
  // warning: 'sum' indexes the shared array 'partial' beyond its end: it uses 2048 bytes of 1024
  sum<<<1, 512>>>(x);
  // warning: 'transpose' indexes the shared array 'tile' beyond its end
  transpose<<<1, dim3(32, 32)>>>(x);
  // warning: 'withHalo' indexes the shared array 'staged' beyond its end
  withHalo<<<1, threads, threads * sizeof(float)>>>(x);

  sum<<<1, 256>>>(x);
  if (fits(512))
    sum<<<1, 512>>>(x);
  sum<<<1, threads>>>(x);
  transpose<<<1, dim3(16, 16)>>>(x);
  withHalo<<<1, threads, (threads + 2) * sizeof(float)>>>(x);
  inWarps<<<1, 1024>>>(x);
}
