// A call with an error may have set the project's globals, unless it is of a library.
// RUN: not gpu-lambda-tidy %s -- > %t.out
// RUN: FileCheck %s --implicit-check-not=gpu-lambda- < %t.out
float *renewed, *kept;
void allocate(const double *weights) { cudaMalloc(&renewed, sizeof *weights); }

void withOwnCall(const float *weights) {
  allocate(weights);
  cudaFree(renewed);
}
void withLibraryCall() {
  cudaSetDevice("first");
  // CHECK: :[[@LINE+1]]:12: warning: the memory of 'kept' is freed a second time [gpu-lambda-dangling-memory]
  cudaFree(kept);
}

void runTwice(const float *weights) {
  withOwnCall(weights);
  withOwnCall(weights);
  withLibraryCall();
  withLibraryCall();
}
