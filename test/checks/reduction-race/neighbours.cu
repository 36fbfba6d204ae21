// RUN: %check
__global__ void perChannel(float *sums, const float *x, int pixels, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    // warning: threads that differ in 'threadIdx.x' update this one element
    sums[i / pixels] += x[i];
}

__global__ void perColumn(float *sums, const float *x, int rows, int columns) {
  const int row = blockIdx.x, column = threadIdx.x;
  if (row < rows)
    // warning: threads that differ in 'blockIdx.x' update this one element
    sums[column] += x[row * columns + column];
}

// Correct code.

__global__ void perPair(float *sums, const float *x) {
  const int i = 2 * threadIdx.x;
  sums[i / 2] += x[i] + x[i + 1];
}

__global__ void perWarp(float *sums, const float *x) {
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] += x[threadIdx.x];
}

void launch(float *sums, const float *x, int pixels, int n) {
  // note: launched here
  perChannel<<<8, 256>>>(sums, x, pixels, n);
  // note: launched here
  perColumn<<<8, 256>>>(sums, x, pixels, n);
  perPair<<<1, 256>>>(sums, x);
  perWarp<<<1, 256>>>(sums, x);
}

// The edge of a grid is left out, and a helper works out the index.

__device__ int ownIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void interior(float *residual, const float *x, int n) {
  const int i = threadIdx.x;
  if (i < 1 || i >= n - 1)
    return;
  // warning: threads that differ in 'threadIdx.x' update this one element
  *residual += x[i + 1] - x[i - 1];
}

__global__ void helped(float *sum, const float *x, int n) {
  const int i = ownIndex();
  if (i < n)
    // warning: threads that differ in 'threadIdx.x' update this one element
    *sum += x[i];
}

__global__ void lastBlock(float *sum, int blocks) {
  const int block = 2 * blockIdx.x;
  if (threadIdx.x == 0 && block >= blocks - 1)
    *sum += 1;
}

void launchMore(float *sum, const float *x, int n) {
  // note: launched here
  interior<<<1, n>>>(sum, x, n);
  // note: launched here
  helped<<<8, 256>>>(sum, x, n);
  lastBlock<<<n, 256>>>(sum, 2 * n - 1);
}
