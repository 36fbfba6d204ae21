// RUN: %check
void acquire(float *&buffer);

void forgotten(const float *host, float *out, size_t bytes) {
  // note: declared here
  float *device = nullptr;
  // warning: 'cudaMemcpy' is given 'device', which never points to memory; allocate it first
  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost);
  int *counts;
  // warning: 'counts' is used here while it is uninitialised
  cudaMemset(counts, 0, bytes);
}

// Correct code.

void setElsewhere(size_t bytes) {
  float *lent, *captured = nullptr, *optional = nullptr, *empty = nullptr;
  acquire(lent);
  [&] { cudaMalloc(&captured, bytes); }();
  cudaMemcpy(lent, captured, bytes, cudaMemcpyDeviceToDevice);
  if (optional)
    cudaMemset(optional, 0, bytes);
  const size_t none = 0;
  cudaMemset(empty, 0, none);
  [same = lent, bytes] { cudaMemset(same, 0, bytes); }();
}

void setInAnotherBuild(size_t bytes, bool hasHalo) {
  float *halo = nullptr;
#ifdef WITH_HALO
  cudaMalloc(&halo, bytes);
#endif
  if (hasHalo)
    cudaMemset(halo, 0, bytes);
}

__global__ void twice(float *x, int n) {
  if (threadIdx.x < n)
    x[threadIdx.x] *= 2;
}
__global__ void shift(float *x, const float *bias, bool hasBias) {
  x[threadIdx.x] += hasBias ? bias[threadIdx.x] : 1;
}

__global__ void blend(float *x, const float *old, float beta) {
  if (beta > 0)
    x[threadIdx.x] += beta * old[threadIdx.x];
}

void launches(float *x, int n) {
  // note: declared here
  float *forgotten = nullptr;
  // warning: 'twice' is given 'forgotten', which never points to memory
  twice<<<1, 32>>>(forgotten, n);
  float *noBias = nullptr, *nothing = nullptr;
  shift<<<1, 32>>>(x, noBias, false);
  blend<<<1, 32>>>(x, noBias, 0.0F);
  twice<<<1, 32>>>(nothing, 0);
  if (n < 0)
    twice<<<1, 32>>>(nothing, n);
}

void clear(float *sum) {
  // warning: 'cudaMemcpy' copies from a null pointer, and not the value 0
  cudaMemcpy(sum, 0, sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice);
}

void print(const float *host);
void show(const float *device) {
  float *host;
  // warning: 'host' is used here while it is uninitialised
  cudaMemcpy(host, device, sizeof(float), cudaMemcpyDeviceToHost);
  print(host);
}

void freesTheWrongOne(size_t bytes) {
  float *host, *sums, *optional = nullptr;
  cudaMalloc(&sums, bytes);
  cudaFree(optional);
  // warning: 'host' is used here while it is uninitialised
  cudaFree(host);
}

void blurElsewhere(float *out);
void handedOnByValue(float *host) {
  float *blurred;
  blurElsewhere(blurred);
  // warning: 'blurred' is used here while it is uninitialised
  cudaMemcpy(host, blurred, sizeof(float), cudaMemcpyDeviceToHost);
}
