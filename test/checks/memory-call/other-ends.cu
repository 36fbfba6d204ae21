// The ends of a copy do not belong together.
// RUN: %check
#include <vector>

void anyDirection(int *lengths, const std::vector<size_t> &host) {
  // warning: 'cudaMemcpy' copies 'unsigned long' elements into 'int' elements
  cudaMemcpy(lengths, host.data(), host.size() * sizeof(int), cudaMemcpyDefault);
}

void ends(int *indices, const size_t *offsets, float *weights, const int *labels, int n) {
  // warning: 'cudaMemcpy' copies 'unsigned long' elements into 'int' elements, byte for byte
  cudaMemcpy(indices, offsets, n * sizeof(int), cudaMemcpyHostToDevice);
  // warning: 'cudaMemcpy' copies 'int' elements into 'float' elements, byte for byte
  cudaMemcpy(weights, labels, n * sizeof(float), cudaMemcpyHostToDevice);
  // warning: 'cudaMemcpy' is given the same pointer for the host and for the device
  cudaMemcpy(weights + n, weights + n, n * sizeof(float), cudaMemcpyHostToDevice);
}

// Correct code.

void words(unsigned *device, const unsigned long *host, int n) {
  cudaMemcpy(device, host, n * sizeof(unsigned), cudaMemcpyHostToDevice);
}
