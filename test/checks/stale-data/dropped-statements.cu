// A statement that clang drops is unseen code for the variables that it names.
// RUN: not gpu-lambda-tidy %s -- > %t.out
// RUN: FileCheck %s --implicit-check-not=gpu-lambda- < %t.out
__global__ void sum(const float *in, float *out) { *out = in[threadIdx.x]; }
namespace old {}
#define FILL_INPUT old::fill(input, 8)

void besideIt(float *out, float *other) {
  float *input;
  cudaMalloc(&input, 8 * sizeof(float));
  old::fill(other, 8);
  // CHECK: :[[@LINE+1]]:17: warning: 'sum' reads 'input', but nothing has written{{.*}}gpu-lambda-stale-data
  sum<<<1, 8>>>(input, out);
}

void named(float *out) {
  float *input;
  cudaMalloc(&input, 8 * sizeof(float));
  old::fill(input, 8);
  sum<<<1, 8>>>(input, out);
}

void namedByMacro(float *out) {
  float *input;
  cudaMalloc(&input, 8 * sizeof(float));
  FILL_INPUT;
  sum<<<1, 8>>>(input, out);
}

void namedByDeclaration(float *out) {
  float *input;
  cudaMalloc(&input, 8 * sizeof(float));
  old::Filler filler(input, 8);
  sum<<<1, 8>>>(input, out);
}

void aloneInItsBlock(float *out, int rounds) {
  float *input;
  cudaMalloc(&input, 8 * sizeof(float));
  for (int i = 0; i < rounds; ++i) {
    old::fill(input, 8);
  }
  sum<<<1, 8>>>(input, out);
}

float mayWait(const float *in) {
  float *total;
  cudaMallocManaged(&total, sizeof(float));
  sum<<<1, 8>>>(in, total);
  old::wait(0, 0);
  return *total;
}

float mayWaitAtItsEnd(const float *in) {
  float *total;
  cudaMallocManaged(&total, sizeof(float));
  {
    old::Timer timer("sum");
    sum<<<1, 8>>>(in, total);
  }
  return *total;
}

void mayBeABranch(float *buffer) {
  ON_ERROR(1) { cudaFree(buffer); }
  cudaMemset(buffer, 0, 4);
}

int mayReturn(float *buffer) {
  {
    cudaFree(buffer);
    return old::status(0, 0);
  }
  return cudaFree(buffer);
}

class Solver {
  float *Cells = nullptr, *Sums = nullptr;

public:
  void allocate() { old::allocate(&Cells, &Sums); }
  void run() { sum<<<1, 8>>>(Cells, Sums); }
};

int main() {
  Solver solver;
  solver.allocate();
  solver.run();
}
