// A flag that chose the memory is taken to be as it was, however often it may have changed.
// RUN: %check
#include <cstdlib>

int usesHost;
void writeLog(int *mode);
extern "C" void clearOnHost(float *cells);
__global__ void clear(float *cells) { cells[threadIdx.x] = 0; }

#define TIMES_4(x) x x x x

void step() {
  float *cells;
  if (usesHost)
    cells = static_cast<float *>(malloc(32));
  else
    cudaMalloc(&cells, 32);
  TIMES_4(TIMES_4(if (rand() % 2) writeLog(&usesHost);))
  if (usesHost)
    clearOnHost(cells);
  else
    clear<<<1, 8>>>(cells);
}

int main() {
  usesHost = 1;
  step();
}
