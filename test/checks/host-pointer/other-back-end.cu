// Without a main, only a test of the back end shows that a function is for another build.
// RUN: %check
#include <cstdlib>

// note: dereferenced here
__global__ void step(float *cells) { cells[threadIdx.x] = 0; }

void unified() { step<<<1, 8>>>(static_cast<float *>(malloc(32))); }

// warning: 'step' uses
// note: allocated by 'malloc' here
void traced() { step<<<1, 8>>>(static_cast<float *>(malloc(32))); }

void run() {
#ifdef GPU_READS_ALL_MEMORY
  unified();
#endif
#ifdef WITH_TRACE
  traced();
#endif
}
