// Macros then rename the runtime's calls, and the default stream waits for no other.
// RUN: %check --partial -- --default-stream per-thread
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

void countsElements(float *device, const float *host) {
  // warning: 'cudaMemcpy' is given a size of 1
  cudaMemcpy(device, host, 1, cudaMemcpyHostToDevice);
  // CHECK-FIXES: cudaMemcpy(device, host, 1 * sizeof(*host), cudaMemcpyHostToDevice);
}

void downloads(int n, float *host, bool waits) {
  cudaStream_t stream;
  float *early, *late;
  cudaStreamCreate(&stream);
  cudaMalloc(&early, n * sizeof(float));
  cudaMalloc(&late, n * sizeof(float));
  // note: this writes it, on the other stream
  fill<<<1, n, 0, stream>>>(early);
  // warning: this copy reads 'early' while another stream may still be writing it
  cudaMemcpy(host, early, n * sizeof(float), cudaMemcpyDeviceToHost);
  fill<<<1, n, 0, stream>>>(late);
  cudaStreamSynchronize(stream);
  cudaMemcpy(host, late, n * sizeof(float), cudaMemcpyDeviceToHost);
}

float namesItsOwnStream(int n) {
  float *shared;
  cudaMallocManaged(&shared, n * sizeof(float));
  fill<<<1, n>>>(shared);
  cudaStreamSynchronize(cudaStreamPerThread);
  return shared[0];
}
