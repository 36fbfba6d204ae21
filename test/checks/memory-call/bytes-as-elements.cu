// RUN: %check
__global__ void clear(float *image, size_t pitch) {
  // note: used in an index here
  image[blockIdx.x * pitch + threadIdx.x] = 0;
}
__global__ void clearRows(float *image, size_t pitch) {
  ((float *)((char *)image + blockIdx.x * pitch))[threadIdx.x] = 0;
}

void pitched(int width, int height) {
  float *image, *other;
  size_t pitch, stride;
  cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
  // warning: 'clear' is given a pitch in bytes, but counts elements by it
  clear<<<height, width>>>(image, pitch);
  clearRows<<<height, width>>>(image, pitch);
  clear<<<height, width>>>(image, pitch / sizeof(float));
  cudaMallocPitch(&other, &stride, width * sizeof(float), height);
  stride /= sizeof(float);
  clear<<<height, width>>>(other, stride);
}

void scaled(float *device, const float *host, int n) {
  const size_t bytes = n * sizeof(float);
  // warning: 'cudaMemcpy' is given a size that is multiplied by that of an element twice
  cudaMemcpy(device, host, bytes * sizeof(float), cudaMemcpyHostToDevice);
  // warning: this offset is in bytes, but a pointer moves by elements
  clear<<<1, n>>>(device + bytes, 0);
}

#define MAKE(pointer, count) cudaMalloc(&pointer, count * sizeof(*pointer))
#define CLEAR(pointer, count) cudaMemset(pointer, 0, count * sizeof(*pointer))
void tooLargeThroughout(float *&sum) {
  MAKE(sum, sizeof(float));
  CLEAR(sum, sizeof(float));
}
