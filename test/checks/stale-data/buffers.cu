// RUN: %check
#include <cstdio>
#include <vector>

__global__ void set(float *p) { p[threadIdx.x] = 1; }
__global__ void twice(float *p, int n) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    // note: read here
    p[i] *= 2;
}
// note: read here
__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void blend(float *out, const float *old, float weight) {
  out[threadIdx.x] = weight != 0 ? old[threadIdx.x] : 0;
}
__global__ void reduce(float *scratch, float *sum) { *sum = scratch[threadIdx.x] += 1; }
void library(float *);
int unknown();

template <class T = float>
T *make(int n) {
  T *p;
  // note: allocated here, with undefined contents
  cudaMalloc(&p, n * sizeof(T));
  return p;
}

void neverWritten() {
  const int n = unknown();
  // warning: 'twice' reads 'make()', but nothing has written that device memory
  twice<<<1, 8>>>(make(n), n);
  // note: by way of this call of 'make'
  int *total = make<int>(1);
  // warning: 'count' reads 'total', but nothing has written that device memory
  count<<<1, 8>>>(total);
}

float wrongBuffer() {
  // note: by way of this call of 'make'
  float *used = make(8), *spare = make(8), result;
  set<<<1, 8>>>(used);
  // note: by way of this call of 'cudaMemcpy'
  cudaMemcpy(&result, spare, sizeof result, cudaMemcpyDeviceToHost);
  // warning: the host reads 'result', but nothing has written that device memory
  return result;
}

float readBeforeFree() {
  std::vector<float> host(8, 1);
  float *device = make(8);
  // note: copied to the device here
  cudaMemcpy(device, host.data(), 8 * sizeof(float), cudaMemcpyHostToDevice);
  // note: the device writes its copy here
  twice<<<1, 8>>>(device, 8);
  // warning: the host reads 'host', but the device's result is never copied back
  const float first = host[0];
  cudaFree(device);
  return first;
}

void process(float *host) {
  float *device = make(8);
  cudaMemcpy(device, host, 8 * sizeof(float), cudaMemcpyHostToDevice);
  // note: the device writes its copy here
  twice<<<1, 8>>>(device, 8);
  cudaFree(device);
}
float readAfterFree() {
  float host[8] = {};
  // note: by way of this call of 'process'
  process(host);
  // warning: the host reads 'host', but the device's result is never copied back
  return host[3];
}

// Correct code.

void written(const float *host) {
  float *a = make(8), *b = make(8), *c = make(8), *d = make(8);
  cudaMemset(a, 0, 8 * sizeof(float));
  cudaMemcpy(b, host, 8 * sizeof(float), cudaMemcpyHostToDevice);
  set<<<1, 8>>>(c);
  twice<<<1, 8>>>(a, 8);
  twice<<<1, 8>>>(b, 8);
  twice<<<1, 8>>>(c, 8);
  library(d);
  twice<<<1, 8>>>(d, 8);
}

void setThenRead(float *one, float *other) {
  set<<<1, 8>>>(one);
  twice<<<1, 8>>>(other, 8);
}
void aliased() {
  float *p = make(8);
  setThenRead(p, p);
}

void notRead() { blend<<<1, 8>>>(make(8), make(8), 0); }

void bandwidth(float *host) { cudaMemcpy(host, make(8), 8 * sizeof(float), cudaMemcpyDeviceToHost); }

bool comparedWithInput() {
  float input[8] = {}, output[8], *device = make(8);
  cudaMemcpy(device, input, sizeof input, cudaMemcpyHostToDevice);
  twice<<<1, 8>>>(device, 8);
  const float expected = 2 * input[0];
  cudaMemcpy(output, device, sizeof output, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return output[0] == expected && input[1] == 0;
}

float refilled(FILE *file) {
  float host[8] = {};
  process(host);
  fread(host, sizeof(float), 8, file);
  return host[0];
}

float scratchIsDropped(float *sum) {
  float input[8] = {}, *device = make(8);
  cudaMemcpy(device, input, sizeof input, cudaMemcpyHostToDevice);
  reduce<<<1, 8>>>(device, sum);
  cudaFree(device);
  return input[0];
}

void uploadThenRead(float *target, float *source, const float *host) {
  cudaMemcpy(target, host, 8 * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<1, 8>>>(source, 8);
  library(nullptr);
}
void uploadedUnderAnotherName(const float *host) {
  float *p = make(8);
  uploadThenRead(p, p, host);
}
