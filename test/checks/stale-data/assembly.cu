// An input of inline assembly is read.
// RUN: %check
__global__ void negate(int *out, const int *in) {
  // note: read here
  asm("neg.s32 %0, %1;" : "=r"(out[0]) : "r"(in[0]));
}

void run(int *out) {
  int *in;
  // note: allocated here, with undefined contents
  cudaMalloc(&in, sizeof(int));
  // warning: 'negate' reads 'in', but nothing has written that device memory
  negate<<<1, 1>>>(out, in);
}
