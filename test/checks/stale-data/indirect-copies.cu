// A copy whose direction is not written, and one that another function makes.
// RUN: %check
// note: read here
__global__ void step(const float *from, float *to) { to[threadIdx.x] = from[threadIdx.x] + 1; }
__global__ void relax(float *cells) { cells[threadIdx.x] /= 2; }

void uploadsNothing(float *out) {
  float unset, *device;
  cudaMalloc(&device, sizeof unset);
  // note: copied here
  cudaMemcpy(device, &unset, sizeof unset, cudaMemcpyDefault);
  // warning: 'step' reads 'device', a copy of a variable that has no value
  step<<<1, 1>>>(device, out);
}

// Correct code.

float downloadsOneOfTwo() {
  float host[8] = {1}, *even, *odd;
  cudaMalloc(&even, sizeof host);
  cudaMalloc(&odd, sizeof host);
  cudaMemcpy(even, host, sizeof host, cudaMemcpyDefault);
  relax<<<1, 8>>>(even);
  cudaMemcpy(odd, even, sizeof host, cudaMemcpyDefault);
  relax<<<1, 8>>>(even);
  cudaMemcpy(host, odd, sizeof host, cudaMemcpyDefault);
  cudaFree(even);
  return host[0];
}

void fetch(float *host, const float *device) {
  cudaMemcpy(host, device, 8 * sizeof(float), cudaMemcpyDeviceToHost);
}
void release(float *device) { cudaFree(device); }

float wantsOneRound() {
  float host[8] = {1}, *device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  for (int round = 0; round < 100; ++round) {
    if (round == 1)
      fetch(host, device);
    relax<<<1, 8>>>(device);
  }
  cudaFree(device);
  return host[0];
}

float hasItsOwnResult() {
  float host[8] = {1}, *device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  relax<<<1, 8>>>(device);
  for (int i = 0; i < 8; ++i)
    host[i] /= 2;
  release(device);
  return host[0];
}
