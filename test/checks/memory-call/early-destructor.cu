// An object that dies before its members are set is one mistake.
// RUN: not gpu-lambda-tidy %s -- > %t.out
// RUN: FileCheck %s --implicit-check-not=warning: < %t.out
struct Solver {
  float *cells, *sums, *flags;
  Solver() {}
  ~Solver() {
    // CHECK: :[[@LINE+1]]:14: warning: 'cells' is used here while it is uninitialised
    cudaFree(cells);
    cudaFree(sums);
    cudaFree(flags);
  }
};

void givesUp() { Solver solver; }
