// An error hides only the mistakes that the code with the error may undo.
// RUN: not gpu-lambda-tidy %s -- > %t.out
// RUN: FileCheck %s --implicit-check-not=gpu-lambda- < %t.out
__global__ void sum(const float *in, float *out) { *out = in[threadIdx.x]; }

int broken() { return undeclared; }

float neverFetched(const float *in) {
  float total, *result;
  cudaMalloc(&result, sizeof(float));
  sum<<<1, 1>>>(in, result);
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'total', but nothing writes it{{.*}}gpu-lambda-stale-data
  return total;
}

float fetchedByBrokenCode(const float *in) {
  float total, *result;
  cudaMalloc(&result, sizeof(float));
  sum<<<1, 1>>>(in, result);
  total = undeclared + ;
  return total;
}

void freesMisspelt(float *kinetic) {
  cudaFree(kinetic);
  cudaFree(kinetik);
}
