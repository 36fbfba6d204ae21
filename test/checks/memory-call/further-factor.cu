// The user's input multiplies what is used of a buffer, and not its size.
// RUN: %check
#include <cstdlib>

__global__ void clear(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    // note: indexed here
    x[i] = 0;
}

void image(char **words) {
  const int pixels = atoi(words[1]), channels = atoi(words[2]);
  float *grey, *colour;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&grey, pixels * sizeof(float));
  cudaMalloc(&colour, channels * pixels * sizeof(float));
  // warning: 'clear' indexes 'grey' beyond its end
  clear<<<(pixels * channels + 255) / 256, 256>>>(grey, pixels * channels);
  clear<<<(pixels * channels + 255) / 256, 256>>>(colour, pixels * channels);
}

bool goesOn();

void afterCounting(const float *host) {
  int steps = 0;
  while (goesOn())
    ++steps;
  float *matrix;
  // note: its size is given here
  cudaMalloc(&matrix, steps * sizeof(float));
  // warning: 'cudaMemcpy' uses more bytes than 'matrix' has
  cudaMemcpy(matrix, host, steps * steps * sizeof(float), cudaMemcpyHostToDevice);
}

void sizeIsReused(const float *host, int rows, int columns) {
  int size = rows;
  size *= columns;
  float *matrix;
  cudaMalloc(&matrix, size * sizeof(float));
  size = rows;
  cudaMemcpy(matrix, host, size * columns * sizeof(float), cudaMemcpyHostToDevice);
}
