// An initialiser with an error is an initialiser all the same.
// RUN: not gpu-lambda-tidy %s -- > %t.out
// RUN: FileCheck %s --implicit-check-not=gpu-lambda- < %t.out
// CHECK: error: use of undeclared identifier 'LARGEST'
__constant__ float limit;
__global__ void clamp(float *x) { *x = limit; }

void run(float *x) {
  float largest = 1 / LARGEST;
  cudaMemcpyToSymbol(limit, &largest, sizeof(float));
  clamp<<<1, 1>>>(x);
}
