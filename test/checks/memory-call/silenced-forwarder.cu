// A comment in a wrapper goes on silencing what its callers do.
// RUN: gpu-lambda-tidy %s --
// RUN: sed "s,// NO.*,," %s > %t.cu
// RUN: not gpu-lambda-tidy %t.cu -- | FileCheck %s
// CHECK: warning: the direction of this copy
void upload(void *to, const void *from, size_t bytes) {
  cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice); // NOLINT(gpu-lambda-memory-call)
}

void swapped(const float *device) {
  float host[8];
  upload(host, device, sizeof host);
}
