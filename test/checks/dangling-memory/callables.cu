// A helper that runs a std::function meets the hazards of the one that it is given.
// RUN: %check
#include <functional>

// note: used here
__global__ void clear(float *p) { p[threadIdx.x] = 0; }

void repeat(std::function<void()> work, int times) {
  for (int i = 0; i < times; ++i)
    // optional note: is called here
    work();
}

void measures(int times) {
  float *early, *late;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&early, 32);
  cudaMalloc(&late, 32);
  repeat([&] { clear<<<1, 2>>>(late); }, times);
  repeat([&] { clear<<<1, 4>>>(late); }, times);
  // note: freed by 'cudaFree' here
  cudaFree(early);
  // warning: after its memory was freed
  repeat([&] { clear<<<1, 8>>>(early); }, times);
  repeat([&] { clear<<<1, 8>>>(late); }, times);
  cudaFree(late);
}

// Correct code: the callable that uses the buffer is not the one that runs after its free.

float *scratch;

void runsEach(int times) {
  cudaMalloc(&scratch, 32);
  repeat([] { cudaMemset(scratch, 0, 32); }, times);
  cudaFree(scratch);
  repeat([] { cudaDeviceSynchronize(); }, times);
}

void runsAny(std::function<void()> work) {
  cudaFree(scratch);
  repeat(work, 1);
}
