// A grid that is rounded up, for a kernel that tests no bound.
// RUN: %check
#include <cstdlib>

__global__ void clear(float *x) {
  // note: indexed here
  x[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

__global__ void reset(float *x) {
  // note: indexed here
  x[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

__global__ void rows(float *x, int width) {
  float *row = x + blockIdx.x * width;
  // note: indexed here
  row[threadIdx.x] = 0;
}

void oneBlockMore(int n) {
  float *x;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&x, n * sizeof(float));
  // warning: 'clear' indexes 'x' beyond its end
  clear<<<n / 256 + 1, 256>>>(x);
}

void forSomeInput(const char *text) {
  const int n = atoi(text);
  float *x;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&x, n * sizeof(float));
  // warning: 'reset' indexes 'x' beyond its end
  reset<<<(n + 255) / 256, 256>>>(x);
}

void byRow() {
  float *x;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&x, 3 * 8 * sizeof(float));
  // warning: 'rows' indexes 'x' beyond its end: it uses 128 bytes of 96
  rows<<<4, 8>>>(x, 8);
}

// Correct code.

void maybeMultiple(int n) {
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(x);
}

void padded(const char *text) {
  const int n = atoi(text), blocks = (n + 255) / 256;
  float *x, *y;
  cudaMalloc(&x, blocks * 256 * sizeof(float));
  clear<<<blocks, 256>>>(x);
  cudaMalloc(&y, (n + 256) * sizeof(float));
  clear<<<blocks, 256>>>(y);
  clear<<<n / 256 + 1, 256>>>(y);
}

void onlyMultiples(const char *text) {
  const int n = atoi(text);
  if (n % 256 != 0)
    return;
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(x);
}
