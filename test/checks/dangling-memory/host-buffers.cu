// Pageable memory that is freed, and then copied, or read for the result of a copy.
// RUN: %check
#include <cstdlib>

void uploaded(float *device, int n) {
  // note: allocated by 'new' here
  float *host = new float[n]();
  // note: freed by 'delete[]' here
  delete[] host;
  // warning: 'cudaMemcpy' uses 'host' after its memory was freed
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
}

// note: freed by 'free' here
void dropImage(void *pixels) { free(pixels); }
void downloaded(char *pixels, const char *device) {
  // note: by way of this call of 'dropImage'
  dropImage(pixels);
  // warning: 'cudaMemcpy' uses 'pixels' after its memory was freed
  cudaMemcpy(pixels, device, 64, cudaMemcpyDeviceToHost);
}

float result(const float *device) {
  // note: allocated by 'malloc' here
  float *host = (float *)malloc(32);
  cudaMemcpy(host, device, 32, cudaMemcpyDeviceToHost);
  // note: freed by 'free' here
  free(host);
  // warning: 'host' is used after its memory was freed
  return host[0];
}

// No mistakes at the boundary.

void renewed(float *device, float *host, int steps) {
  for (int i = 0; i < steps; ++i) {
    free(host);
    host = (float *)calloc(8, sizeof(float));
    cudaMemcpy(device, host, 8 * sizeof(float), cudaMemcpyHostToDevice);
  }
  free(host);
}

void eitherWay(float *device, float *host, bool isDone) {
  if (isDone)
    free(host);
  if (!isDone)
    cudaMemcpy(device, host, 8 * sizeof(float), cudaMemcpyHostToDevice);
}

float hostOnly(float *host) {
  free(host);
  return host[0];
}
