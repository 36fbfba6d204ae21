// A kernel of another file is taken to use the pointers that it is given.
// RUN: %check
__global__ void render(float *image, const float *spheres);

void freedEarly(float *image) {
  float *spheres;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&spheres, 8 * sizeof(float));
  // note: freed by 'cudaFree' here
  cudaFree(spheres);
  // warning: 'spheres' is used after its memory was freed
  render<<<1, 8>>>(image, spheres);
}

void clearedAfterFree(float *image) {
  float *spheres;
  cudaMalloc(&spheres, 8 * sizeof(float));
  render<<<1, 8>>>(image, spheres);
  cudaFree(spheres);
  spheres = nullptr;
  render<<<1, 8>>>(image, spheres);
}
