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
