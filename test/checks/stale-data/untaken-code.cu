// Code that cannot run yet, or for these arguments, reads nothing.
// RUN: %check
#include <cstdlib>
#include <list>

__global__ void drawDistinct(const int *starts, int *picks, unsigned seed) {
  const int first = starts[threadIdx.x], last = starts[threadIdx.x + 1];
  for (int i = first; i < last; ++i) {
    int pick;
    bool isTaken;
    do {
      pick = (seed = seed * 5 + 1) % 97;
      isTaken = false;
      for (int j = first; j < i; ++j)
        isTaken |= picks[j] == pick;
    } while (isTaken);
    picks[i] = pick;
  }
}

__global__ void twice(float *p) { p[threadIdx.x] *= 2; }

struct Tensor {
  float *host = nullptr;
  Tensor(int size, bool isOnHost) {
    if (isOnHost)
      // note: allocated here, with undefined contents
      host = new float[size];
  }
};
float sumOf(const Tensor &t) { return t.host ? t.host[0] + t.host[1] : 0; }
// warning: the host reads 't.host', but nothing has written that host memory
float firstOf(const Tensor &t) { return t.host ? t.host[0] : 0; }

int main() {
  int *starts, *picks;
  cudaMalloc(&starts, 9 * sizeof(int));
  cudaMemset(starts, 0, 9 * sizeof(int));
  cudaMalloc(&picks, 64 * sizeof(int));
  drawDistinct<<<1, 8>>>(starts, picks, rand());
  const Tensor absent(8, false);
  // note: by way of this call of 'Tensor'
  const Tensor blank(8, true);
  return sumOf(absent) + firstOf(blank);
}
