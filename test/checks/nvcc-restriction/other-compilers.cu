// RUN: gpu-lambda-tidy %s -- clang++ -x cuda
// RUN: %exits 1 gpu-lambda-tidy %s --config='{CheckOptions: {gpu-lambda.NvccPortability: true}}' -- clang++ -x cuda | FileCheck %s
// CHECK: warning: nvcc does not allow an extended lambda in a function with a deduced return type
auto make() {
  return [] __device__(int) {};
}
