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
