// Sizes that can only be numbers of elements.
// RUN: %check --partial
struct Complex {
  double re, im;
};
struct Pair {
  double first, second;
};

void endsWithinAnElement(int *device) {
  const int host[27] = {1};
  // warning: 'cudaMemcpy' is given the number of elements of 'device'
  cudaMemcpy(device, host, 27, cudaMemcpyHostToDevice);
  // CHECK-FIXES: cudaMemcpy(device, host, 27 * sizeof(*host), cudaMemcpyHostToDevice);
  cudaMemcpy(device, host, 28, cudaMemcpyHostToDevice);
  cudaMemcpy(device, host, 2, cudaMemcpyHostToDevice);
}

void digest(const unsigned long *device) {
  unsigned long words[3];
  cudaMemcpy(words, device, 20, cudaMemcpyDeviceToHost);
}

void twoTypesOfOneSize(Pair *device, Pair *other, const Complex *host, const char *raw, int n) {
  cudaMemcpy(other, host, n * sizeof(Pair), cudaMemcpyHostToDevice);
  // warning: 'cudaMemcpy' is given the number of elements of 'device'
  cudaMemcpy(device, host, n, cudaMemcpyHostToDevice);
  cudaMemcpy(device + n, raw, n, cudaMemcpyHostToDevice);
}

// To multiply this by the size of an element would overrun the buffer.
void countsComponents(float3 *points, float3 *others, int n) {
  cudaMemset(others, 0, n * sizeof(float3));
  cudaMemset(points, 0, n * 3);
}
