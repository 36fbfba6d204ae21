// A copy that fills a small part of what is then read.
// RUN: %check
#include <cstdlib>

__global__ void luminance(const float *rgb, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    // note: read here
    out[i] = rgb[3 * i + 2];
}

void uploadsOneChannel(const float *host, float *out, int n) {
  float *rgb;
  cudaMalloc(&rgb, 3 * n * sizeof(float));
  // note: only a part is written here
  cudaMemcpy(rgb, host, n * sizeof(float), cudaMemcpyHostToDevice);
  // warning: 'luminance' reads more of 'rgb' than has data; copy or fill all of it
  luminance<<<n, 1>>>(rgb, out, n);
}

float downloadsOneElement(const float *device, int n) {
  float *host = (float *)malloc(n * sizeof(float)), sum = 0;
  // note: only a part is written here
  cudaMemcpy(host, device, sizeof(float), cudaMemcpyDeviceToHost);
  for (int i = 0; i < n; ++i)
    // warning: the host reads more of 'host' than has data
    sum += host[i];
  return sum;
}

// Correct code.

__global__ void twice(const float *x, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 2 * x[i];
}

int lengthOfList();
void startsList(const float *first, float *out) {
  const int length = lengthOfList();
  float *list;
  cudaMalloc(&list, 3000 * sizeof(float));
  cudaMemcpy(list, first, sizeof(float), cudaMemcpyHostToDevice);
  twice<<<length, 1>>>(list, out, length);
}

void uploadsInParts(const float *host, float *out, int n) {
  float *rgb;
  cudaMalloc(&rgb, 3 * n * sizeof(float));
  cudaMemcpy(rgb, host, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(rgb + n, host, 2 * n * sizeof(float), cudaMemcpyHostToDevice);
  luminance<<<n, 1>>>(rgb, out, n);
}

void clearsFirst(const float *host, float *out, int n) {
  float *rgb;
  cudaMalloc(&rgb, 3 * n * sizeof(float));
  cudaMemset(rgb, 0, 3 * n * sizeof(float));
  cudaMemcpy(rgb, host, n * sizeof(float), cudaMemcpyHostToDevice);
  luminance<<<n, 1>>>(rgb, out, n);
}

void ignoresPadding(const float *host, float *out) {
  float *rgb;
  cudaMalloc(&rgb, 3 * 1024 * sizeof(float));
  cudaMemcpy(rgb, host, 3 * 100 * sizeof(float), cudaMemcpyHostToDevice);
  luminance<<<4, 256>>>(rgb, out, 1024);
}

float readsTheTotal(const float *device, int blocks) {
  float *host = (float *)malloc(blocks * sizeof(float));
  cudaMemcpy(host, device, sizeof(float), cudaMemcpyDeviceToHost);
  return host[0];
}

__global__ void recur(float *x, int n) {
  for (int i = 1; i < n; ++i)
    x[i] = 2 * x[i - 1];
}

__global__ void recurByAlias(float *x, int n) {
  float *next = x + 1;
  for (int i = 0; i < n - 1; ++i)
    next[i] = 2 * x[i];
}

void startsByAlias(const float *seed, int n) {
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemcpy(device, seed, sizeof(float), cudaMemcpyHostToDevice);
  recurByAlias<<<1, 1>>>(device, n);
}

float startsRecurrences(const float *seed, int n) {
  float *device, *host = (float *)malloc(n * sizeof(float));
  cudaMalloc(&device, n * sizeof(float));
  cudaMemcpy(device, seed, sizeof(float), cudaMemcpyHostToDevice);
  recur<<<1, 1>>>(device, n);
  cudaMemcpy(host, device, sizeof(float), cudaMemcpyDeviceToHost);
  for (int i = 1; i < n; ++i)
    host[i] = 2 * host[i - 1];
  return host[n - 1];
}
