// Before the first launch there is no result that the host could have missed.
// RUN: %check
#include <cstdlib>
#include <cstring>

__global__ void train(float *weights) { weights[threadIdx.x] *= 2; }

void step(const float *weights) {
  float *onDevice;
  cudaMalloc(&onDevice, 8 * sizeof(float));
  cudaMemcpy(onDevice, weights, 8 * sizeof(float), cudaMemcpyHostToDevice);
  train<<<1, 8>>>(onDevice);
}

int main() {
  float weights[8], *blank = (float *)malloc(8 * sizeof(float));
  memcpy(weights, blank, 8 * sizeof(float));
  for (float &weight : weights)
    weight = 1;
  step(weights);
}
