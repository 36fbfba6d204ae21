// A comment in a wrapper goes on silencing what its callers do.
// RUN: %check
void upload(void *to, const void *from, size_t bytes) {
  cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice); // NOLINT(gpu-lambda-memory-call)
}

void swapped(const float *device) {
  float host[8];
  upload(host, device, sizeof host);
}
