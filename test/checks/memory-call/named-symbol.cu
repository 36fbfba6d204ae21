// The address for a name in a string is not that of the string.
// RUN: %check
__device__ float factor;

void set(float value) {
  float *address;
  cudaGetSymbolAddress((void **)&address, "factor");
  cudaMemcpy(address, &value, sizeof(float), cudaMemcpyHostToDevice);
}
