// A result is dropped in every run that gets as far as making it.
// RUN: %check

__global__ void square(float *p) { p[threadIdx.x] *= p[threadIdx.x]; }

int main(int count, char **) {
  float host[8] = {2}, *device;
  cudaMalloc(&device, sizeof host);
  if (count < 2)
    return 1;
  // note: copied to the device here
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  // note: the device writes its copy here
  square<<<1, 8>>>(device);
  // warning: the host reads 'host', but the device's result is never copied back
  return host[0];
}
