// A function that only forwards to the runtime is checked where it is called.
// RUN: %check
#include <stdio.h>
#include <stdlib.h>

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    cudaDeviceReset();
    exit(1);
  }
}
template <class T>
void allocate(T **slot, size_t bytes) { check(cudaMalloc((void **)slot, bytes)); }
void upload(const void *from, void *to, size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice));
}
void uploadThrough(void *to, const void *from, size_t bytes) { upload(from, to, bytes); }

void sizes(double *device, double *other, const double *host, int n) {
  // warning: this size is worked out from that of 'float', but the elements are 'double'
  upload(host, device, n * sizeof(float));
  // CHECK-FIXES: upload(host, device, n * sizeof(*device));
  // warning: 'uploadThrough' is given the number of elements of 'other'
  uploadThrough(other, host, n);
  // CHECK-FIXES: uploadThrough(other, host, n * sizeof(*host));
}

float *tooSmall(float *twin, int n) {
  cudaMemset(twin, 0, n * sizeof(float));
  float *made;
  // warning: 'allocate' is given a number of elements
  allocate(&made, n);
  // CHECK-FIXES: allocate(&made, n * sizeof(*made));
  return made;
}

// Correct code.

void uploadFloats(const void *from, void *to, size_t count) {
  cudaMemcpy(to, from, count * sizeof(float), cudaMemcpyHostToDevice);
}
void uploadScaled(const void *from, void *to, size_t size) {
  size *= 4;
  cudaMemcpy(to, from, size, cudaMemcpyHostToDevice);
}
void counts(float *device, float *other, const float *host, int n) {
  uploadFloats(host, device, n);
  uploadScaled(host, other, n);
}

void waitAndCheck(cudaError_t status) {
  check(status);
  cudaDeviceSynchronize();
}
void download(void *to, const void *from, size_t bytes) {
  waitAndCheck(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost));
}
float waitsInTheWrapper(const float *device) {
  float *pinned;
  cudaMallocHost(&pinned, 8 * sizeof(float));
  download(pinned, device, 8 * sizeof(float));
  return pinned[0];
}

void allocateIf(bool wanted, float **slot, size_t bytes) {
  if (wanted)
    cudaMalloc(slot, bytes);
}
float staysOnTheHost(float *host) {
  allocateIf(false, &host, sizeof(float));
  return *host;
}
