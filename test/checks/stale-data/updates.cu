// Updates of memory that nothing has written.
// RUN: %check
#include <new>

__global__ void countLarge(const float *x, int *count) {
  if (x[threadIdx.x] > 1)
    // note: read here
    atomicAdd(count, 1);
}
__global__ void addOrStart(const bool *started, float *sum) {
  if (started[threadIdx.x])
    sum[threadIdx.x] += 1;
  else
    sum[threadIdx.x] = 1;
}
__global__ void packBits(unsigned *words, unsigned *shared) {
  words[threadIdx.x] &= ~3u;
  words[threadIdx.x] |= 1u;
  atomicAnd(shared, ~(1u << threadIdx.x));
  atomicOr(shared, 1u << threadIdx.x);
}

void countsFromAnything(const float *x) {
  int *count;
  // note: allocated here, with undefined contents
  cudaMalloc(&count, sizeof(int));
  // warning: 'countLarge' reads 'count', but nothing has written that device memory
  countLarge<<<1, 8>>>(x, count);
}

void needsNoClearing(const bool *started) {
  float *sum;
  unsigned *words, *shared;
  cudaMalloc(&sum, 8 * sizeof(float));
  cudaMalloc(&words, 8 * sizeof(unsigned));
  cudaMalloc(&shared, sizeof(unsigned));
  addOrStart<<<1, 8>>>(started, sum);
  packBits<<<1, 8>>>(words, shared);
}

__global__ void store(int *count) { *count = 1; }

int startsFromAnything(const float *x, int *count) {
  int start;
  // note: copied here, before anything sets it
  cudaMemcpy(count, &start, sizeof(int), cudaMemcpyHostToDevice);
  // warning: 'countLarge' reads 'count', a copy of a variable that has no value
  countLarge<<<1, 8>>>(x, count);
  cudaMemcpy(&start, count, sizeof(int), cudaMemcpyDeviceToHost);
  return start;
}

int startsFromZero(const float *x, int *count, int *other) {
  int start, result;
  start = 0;
  cudaMemcpy(count, &start, sizeof(int), cudaMemcpyHostToDevice);
  countLarge<<<1, 8>>>(x, count);
  cudaMemcpy(other, &result, sizeof(int), cudaMemcpyHostToDevice);
  store<<<1, 1>>>(other);
  cudaMemcpy(&result, other, sizeof(int), cudaMemcpyDeviceToHost);
  return result;
}

void managedMemoryIsNotCleared(const float *x) {
  int *count, *cleared;
  // note: allocated here, with undefined contents
  cudaMallocManaged(&count, sizeof(int));
  cudaMallocManaged(&cleared, sizeof(int));
  *cleared = 0;
  // warning: 'countLarge' reads 'count', but nothing has written that device memory
  countLarge<<<1, 8>>>(x, count);
  countLarge<<<1, 8>>>(x, cleared);
}

void otherWaysToClear(const float *x) {
  int *placed, *aligned;
  cudaMallocManaged(&placed, sizeof(int));
  cudaMallocManaged(&aligned, sizeof(int));
  new (placed) int(0);
  *static_cast<int *>(__builtin_assume_aligned(aligned, 64)) = 0;
  countLarge<<<1, 8>>>(x, placed);
  countLarge<<<1, 8>>>(x, aligned);
}

__global__ void insertFirst(int *sorted) {
  for (int i = 7; i > 0; --i)
    sorted[i] = sorted[i - 1];
  sorted[0] = 1;
}
void insertsIntoNothing() {
  int *sorted;
  cudaMalloc(&sorted, 8 * sizeof(int));
  insertFirst<<<1, 1>>>(sorted);
}
