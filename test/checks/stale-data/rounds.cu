// Loops that do some of their work only in certain rounds.
// RUN: %check

__global__ void relax(float *cells) { cells[threadIdx.x] /= 2; }
__global__ void compare(const float *oldest, float *out) { *out = *oldest; }

void threeFrames(const float *frame, float *out, int count) {
  float *next, *last, *older;
  cudaMalloc(&next, 32);
  cudaMalloc(&last, 32);
  cudaMalloc(&older, 32);
  for (int i = 0; i < count; ++i) {
    cudaMemcpy(next, frame, 32, cudaMemcpyHostToDevice);
    float *oldest = older;
    older = last;
    last = next;
    next = oldest;
    if (i >= 2)
      compare<<<1, 1>>>(oldest, out);
  }
}

float resultOfTheWarmUp() {
  float host[8] = {}, *device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  for (int round = 0; round < 100; ++round) {
    if (round == 1)
      cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    relax<<<1, 8>>>(device);
  }
  cudaFree(device);
  return host[0];
}

float timedOnBothSides() {
  float host[8] = {}, *device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  relax<<<1, 8>>>(device);
  for (int i = 0; i < 8; ++i)
    host[i] /= 2;
  cudaFree(device);
  return host[0];
}
