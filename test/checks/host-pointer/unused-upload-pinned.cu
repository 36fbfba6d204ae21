// In a file with pinned memory, a kernel may be meant to read the original.
// RUN: %check
__global__ void smooth(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }

void readsInPlace(const float *image, float *out, size_t bytes) {
  float *copy;
  cudaMalloc(&copy, bytes);
  cudaMemcpy(copy, image, bytes, cudaMemcpyHostToDevice);
  smooth<<<1, 8>>>(image, out);
}

float *pinned(size_t bytes) {
  float *made;
  cudaMallocHost(&made, bytes);
  return made;
}
