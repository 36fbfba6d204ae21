// The sizeof of a byte is wrong only where the buffer's allocation shows it.
// RUN: %check
float *angles;

void allocate(int width, int height) { cudaMalloc(&angles, width * height * sizeof(float)); }

void upload(const float *host, int width, int height) {
  // warning: this size is worked out from that of 'unsigned char', but the elements are 'float'
  cudaMemcpy(angles, host, width * height * sizeof(unsigned char), cudaMemcpyHostToDevice);
  // CHECK-FIXES: cudaMemcpy(angles, host, width * height * sizeof(*angles), cudaMemcpyHostToDevice);
}

void uploadBytes(const float *host, int bytes) {
  cudaMemcpy(angles, host, bytes * sizeof(char), cudaMemcpyHostToDevice);
}
