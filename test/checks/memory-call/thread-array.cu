// A kernel's own array is not on the host's stack.
// RUN: not gpu-lambda-tidy %s -- | FileCheck %s
// CHECK: warning: 'clear' indexes 'four' beyond its end
// CHECK: note: 'four' is declared here{{$}}
__device__ void clear(float *x) {
  for (int i = 0; i < 8; ++i)
    x[i] = 0;
}

__global__ void first(float *out) {
  float four[4];
  clear(four);
  *out = four[0];
}

void launch(float *out) { first<<<1, 1>>>(out); }
