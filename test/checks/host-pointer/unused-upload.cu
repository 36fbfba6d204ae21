// The source of an upload that nothing uses is the host's, whoever calls the function.
// RUN: %check
// note: dereferenced here
__global__ void smooth(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }
void keep(float *);

void launchesOnTheOriginal(const float *image, float *out, size_t bytes) {
  float *copy;
  cudaMalloc(&copy, bytes);
  // note: 'image' is copied from the host here, and nothing uses the copy
  cudaMemcpy(copy, image, bytes, cudaMemcpyHostToDevice);
  // warning: 'smooth' uses 'image' on the device, but it points to host memory
  smooth<<<1, 8>>>(image, out);
  cudaFree(copy);
}

// Correct code. With unified addressing an upload accepts device memory too.

void keepsSnapshot(float *image, size_t bytes) {
  float *copy;
  cudaMalloc(&copy, bytes);
  cudaMemcpy(copy, image, bytes, cudaMemcpyHostToDevice);
  smooth<<<1, 8>>>(image, image);
  keep(copy);
}

void restores(float *image, size_t bytes) {
  float *copy;
  cudaMalloc(&copy, bytes);
  cudaMemcpy(copy, image, bytes, cudaMemcpyHostToDevice);
  smooth<<<1, 8>>>(image, image);
  cudaMemcpy(image, copy, bytes, cudaMemcpyDeviceToDevice);
}

void rebinds(const float *image, const float *resident, float *out, size_t bytes) {
  float *copy;
  cudaMalloc(&copy, bytes);
  cudaMemcpy(copy, image, bytes, cudaMemcpyHostToDevice);
  image = resident;
  smooth<<<1, 8>>>(image, out);
}
