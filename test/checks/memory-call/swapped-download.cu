// A download whose destination is the device's result has its ends swapped.
// RUN: %check
__global__ void measure(float *result) { *result = 1; }

void swapped(float *out) {
  float *result;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&result, sizeof(float));
  measure<<<1, 1>>>(result);
  // warning: the direction of this copy says that its destination is on the host, but 'result' points to device memory with a result that nothing has read
  // note: swap the destination and the source
  cudaMemcpy(result, out, sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(result);
}

// With unified addressing this works, if the source is on the device.
void betweenBuffers(const float *onDevice, float *out) {
  float *copy;
  cudaMalloc(&copy, sizeof(float));
  cudaMemcpy(copy, onDevice, sizeof(float), cudaMemcpyDeviceToHost);
  measure<<<1, 1>>>(copy);
  cudaMemcpy(out, copy, sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(copy, onDevice, sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(copy);
}
