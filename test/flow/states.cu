// RUN: gpu-lambda-tidy --dump-facts %s -- | FileCheck %s

// CHECK-LABEL: function make
// CHECK: sets size([[MEMORY:device-memory[0-9]+]]) = $0*4B
// CHECK-NEXT: sets device-data([[MEMORY]]) = mark
float *make(int n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  return p;
}

// CHECK-LABEL: function drop
// CHECK: risks free $0 if !($1 == 0)
// CHECK-NEXT: risks dead $0 life($0) if !($1 == 0)
// CHECK: sets life($0) = mark{{[0-9]+}} if !($1 == 0)
void drop(float *p, bool owns) {
  if (owns)
    cudaFree(p);
}

// CHECK-LABEL: function finish
// CHECK: clears each pending on $0
void finish(cudaStream_t stream) { cudaStreamSynchronize(stream); }
