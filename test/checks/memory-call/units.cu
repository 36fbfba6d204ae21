// Sums of bytes and elements.
// RUN: %check --partial
void rows(int *&starts, int nodes, size_t padding) {
  // warning: this term of a size in bytes is not multiplied by the 'sizeof'
  // CHECK-FIXES: cudaMalloc(&starts, (nodes + 1) * sizeof(int));
  cudaMalloc(&starts, nodes + 1 * sizeof(int));
  // warning: this term of a size in bytes
  // CHECK-FIXES: const size_t bytes = (nodes + 1) * sizeof(int);
  const size_t bytes = sizeof(int) * nodes + 1;
  cudaMemset(starts, 0, bytes);
  cudaMalloc(&starts, nodes * sizeof(int) + 255);
  cudaMalloc(&starts, nodes * sizeof(int) + padding);
  cudaMalloc(&starts, nodes * sizeof(int) + sizeof(int));
}

void text(char *&letters, int length) { cudaMalloc(&letters, length * sizeof(char) + 1); }

void chunk(float *device, const float *host, int first, int length) {
  const size_t size = length * sizeof(float), skipped = first * sizeof(float);
  // warning: this offset is in bytes, but a pointer moves by elements
  // CHECK-FIXES: cudaMemcpy(device + first, host, size, cudaMemcpyHostToDevice);
  cudaMemcpy(device + first * sizeof(float), host, size, cudaMemcpyHostToDevice);
  // warning: this offset is in bytes
  cudaMemcpy(device, &host[skipped], size, cudaMemcpyHostToDevice);
  cudaMemcpy((char *)device + skipped, host, size, cudaMemcpyHostToDevice);
  cudaMemcpy(device + skipped / sizeof(float), host, size, cudaMemcpyHostToDevice);
}

void halo(float *&cells, int side, int ghosts, float *&edge, size_t header) {
  cudaMalloc(&edge, ghosts * sizeof(float));
  // warning: this term of a size in bytes is not multiplied by the 'sizeof'
  cudaMalloc(&cells, sizeof(float) * side * side + 2 * side * ghosts + 2 * ghosts);
  cudaMalloc(&cells, sizeof(float) * side * side + header + 16);
  cudaMalloc(&cells, sizeof(float) * side * side + sizeof(float) * ghosts + ghosts);
}

__constant__ int shifts[16];
__constant__ double scales[16];
void setSlot(int slot, int shift, double scale, size_t byte) {
  cudaMemcpyToSymbol(scales, &scale, sizeof(double), slot * sizeof(double));
  // warning: 'cudaMemcpyToSymbol' is given an offset in elements, but it takes bytes
  // CHECK-FIXES: cudaMemcpyToSymbol(shifts, &shift, sizeof(int), slot * sizeof(*shifts));
  cudaMemcpyToSymbol(shifts, &shift, sizeof(int), slot);
  // warning: 'cudaMemcpyFromSymbol' is given an offset in elements
  // CHECK-FIXES: cudaMemcpyFromSymbol(&shift, shifts, sizeof(int), 3 * sizeof(shift));
  cudaMemcpyFromSymbol(&shift, shifts, sizeof(int), 3);
  cudaMemcpyToSymbol(shifts, &shift, sizeof(int), 12);
  cudaMemcpyToSymbol(shifts, &shift, sizeof(int), byte);
}

void unsignedTwin(unsigned *&offsets, int *&starts, int each, int rest) {
  cudaMalloc(&starts, (each + rest) * sizeof(int));
  // warning: this term of a size in bytes is not multiplied by the 'sizeof'
  // CHECK-FIXES: cudaMallocHost(&offsets, (each + rest) * sizeof(int));
  cudaMallocHost(&offsets, sizeof(int) * each + rest);
}
