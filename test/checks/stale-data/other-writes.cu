// Bit-fields, parts of complex numbers, atomic built-ins, the outputs of
// assembly and the methods of a library give a buffer data.
// RUN: %check
#include <array>
#include <cstdlib>
#include <new>

struct Card {
  unsigned rank : 4, suit : 2;
};
struct Hand {
  Card cards[2];
};
__global__ void score(int *result) { *result = 1; }
void parse(int number, Card *card) {
  card->rank = number / 4;
  card->suit = number % 4;
}

int rankOf(int n, int *result) {
  Hand *dealt = (Hand *)malloc(n * sizeof(Hand));
  // note: allocated here, with undefined contents
  Hand *forgotten = (Hand *)malloc(n * sizeof(Hand));
  for (int i = 0; i < n; ++i)
    parse(i, &dealt[i].cards[0]);
  // note: the device writes its result here
  score<<<1, 1>>>(result);
  const Hand first = dealt[n / 2];
  // warning: the host reads 'forgotten', but nothing has written that host memory
  const Hand second = forgotten[n / 2];
  return first.cards[0].rank + second.cards[0].rank;
}

_Complex float parts(int n, int *result) {
  auto *real = (_Complex float *)malloc(n * sizeof(_Complex float));
  auto *imaginary = (_Complex float *)malloc(n * sizeof(_Complex float));
  for (int i = 0; i < n; ++i) {
    __real__ real[i] = 1;
    __imag__ imaginary[i] = 1;
  }
  score<<<1, 1>>>(result);
  return real[n / 2] + imaginary[n / 2];
}

int flags(int n, int *result) {
  int *stored = (int *)malloc(n * sizeof(int));
  int *loaded = (int *)malloc(n * sizeof(int));
  for (int i = 0; i < n; ++i) {
    __atomic_store_n(stored + i, 1, __ATOMIC_RELAXED);
    __atomic_load(&n, loaded + i, __ATOMIC_RELAXED);
  }
  score<<<1, 1>>>(result);
  return stored[n / 2] + loaded[n / 2];
}

__global__ void stamp(unsigned *times) {
  asm volatile("mov.u32 %0, %%clock;" : "=r"(times[threadIdx.x]));
}
__global__ void report(const unsigned *times, int *result) {
  result[threadIdx.x] = times[threadIdx.x];
}
void measure(int *result) {
  unsigned *times;
  cudaMalloc(&times, 32 * sizeof(unsigned));
  stamp<<<1, 32>>>(times);
  report<<<1, 32>>>(times, result);
}

float filled(int n, int *result) {
  auto *points = new std::array<float, 3>[n];
  for (int i = 0; i < n; ++i)
    points[i].fill(1);
  score<<<1, 1>>>(result);
  return points[n / 2][0];
}

struct Span {
  float *first;
  int count;
};
__global__ void construct(Span *span, float *first) { new (span) Span{first, 1}; }
__global__ void clearFirst(const Span *span) { *span->first = 0; }

void objectsWithPointers(float *first, const Span *onOtherDevice) {
  Span *constructed, *copied;
  cudaMalloc(&constructed, sizeof(Span));
  cudaMalloc(&copied, sizeof(Span));
  construct<<<1, 1>>>(constructed, first);
  clearFirst<<<1, 1>>>(constructed);
  cudaMemcpyPeer(copied, 0, onOtherDevice, 1, sizeof(Span));
  clearFirst<<<1, 1>>>(copied);
}
