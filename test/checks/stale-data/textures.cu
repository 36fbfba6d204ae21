// Kernels read the memory of a texture at some later time.
// RUN: %check
#include <cstring>

__global__ void fetch(cudaTextureObject_t texture, float *out) { *out = tex1Dfetch<float>(texture, 0); }
__global__ void fill(float *p) { p[threadIdx.x] = 1; }

static cudaTextureObject_t bind(float *data) {
  cudaResourceDesc resource;
  memset(&resource, 0, sizeof resource);
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = data;
  resource.res.linear.sizeInBytes = 8 * sizeof(float);
  cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  // note: used by 'cudaCreateTextureObject' here
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  return texture;
}

int main() {
  float *forgotten, *early, *late, *out, host[8] = {1};
  // note: allocated here, with undefined contents
  cudaMalloc(&forgotten, sizeof host);
  cudaMalloc(&early, sizeof host);
  cudaMalloc(&late, sizeof host);
  cudaMalloc(&out, sizeof(float));
  cudaMemcpy(early, host, sizeof host, cudaMemcpyHostToDevice);
  // warning: 'bind' reads 'forgotten', but nothing has written that device memory
  const cudaTextureObject_t first = bind(forgotten);
  const cudaTextureObject_t second = bind(early), third = bind(late);
  fill<<<1, 8>>>(late);
  for (cudaTextureObject_t texture : {first, second, third})
    fetch<<<1, 1>>>(texture, out);
}
