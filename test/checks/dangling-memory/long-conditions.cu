// Two branches exclude each other, even if their conditions are too long to keep.
// RUN: %check
#include <cstdlib>
#include <cstring>

#define EITHER(n) (rand() < n && rand() < n + 1)
#define MANY (EITHER(1) || EITHER(3) || EITHER(5) || EITHER(7) || EITHER(9) || EITHER(11))

__global__ void step(float *cells, int n) {
  if (threadIdx.x < n)
    cells[threadIdx.x] = 0;
}

void run(const char *format, int alignedCells) {
  float *aligned = nullptr;
  if (!strcmp(format, "aligned")) {
    if (MANY) {
      cudaMalloc(&aligned, 32);
      cudaFree(aligned);
    }
  } else if (MANY) {
    step<<<1, 8>>>(aligned, alignedCells);
  }
}
