// What stands between the device's work and the host's use is no wait.
// RUN: %check
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <memory>
#include <vector>

__global__ void paint(float *p) { p[threadIdx.x] = 1; }
__global__ void blur(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }
int roundsAsked();

static float *sharedFloats(int n) {
  float *p;
  cudaMallocManaged(&p, n * sizeof(float));
  return p;
}

float timed(clock_t *end) {
  float *p = sharedFloats(8);
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  paint<<<1, 8>>>(p);
  *end = clock();
  fflush(stdout);
  // warning: the host reads 'p' while the device may still be writing it
  return p[0];
}

std::vector<float> gathered() {
  float *p = sharedFloats(8);
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  paint<<<1, 8>>>(p);
  // warning: the host reads 'p' while the device may still be writing it
  return std::vector<float>(p, p + 8);
}

void copied(float *to) {
  float *p = sharedFloats(8);
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  paint<<<1, 8>>>(p);
  // warning: the host reads 'p' while the device may still be writing it
  std::copy(p, p + 8, to);
}

void saveFirst(const float *p) {
  FILE *file = fopen("out", "w");
  if (!file)
    return;
  // warning: the host reads 'p' while the device may still be writing it
  fprintf(file, "%f", p[0]);
}
void saved() {
  float *p = sharedFloats(8);
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  paint<<<1, 8>>>(p);
  // note: 'saveFirst' is called here
  saveFirst(p);
}

float swapped() {
  const int rounds = roundsAsked();
  float *a = sharedFloats(8), *b = sharedFloats(8);
  a[0] = 1;
  for (int i = 0; i < rounds; ++i) {
    // note: this writes it, and is not waited for
    // note: wait for the device after this
    blur<<<1, 8>>>(a, b);
    std::swap(a, b);
  }
  // warning: the host reads 'a' while the device may still be writing it
  return a[0];
}

void staged(float *device, cudaStream_t stream) {
  float *p = sharedFloats(8);
  // note: this reads it, and is not waited for
  // note: wait for the device after this
  cudaMemcpyAsync(device, p, 8 * sizeof(float), cudaMemcpyHostToDevice, stream);
  // warning: the host writes 'p' while a copy may still be reading it; wait for that copy first [gpu-lambda-stale-data]
  p[0] = 2;
}

// Correct code.

float stagedWell(float *device, cudaStream_t stream) {
  float *p = sharedFloats(16), pageable[8] = {};
  cudaMemcpyAsync(device, p, 8 * sizeof(float), cudaMemcpyHostToDevice, stream);
  p[8] = 2;
  cudaMemcpyAsync(device, pageable, sizeof pageable, cudaMemcpyHostToDevice, stream);
  pageable[0] = 2;
  cudaMemcpyAsync(device, p, 16 * sizeof(float), cudaMemcpyHostToDevice, stream);
  const float first = p[0];
  cudaStreamSynchronize(stream);
  return p[0] = first;
}

float ownShare(const float *device, cudaStream_t stream, int n) {
  float *p = sharedFloats(2 * n);
  cudaMemcpyAsync(p, device, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
  return p[n];
}

float takingTurns(const float *device, cudaStream_t stream, int rounds) {
  float *p = sharedFloats(16), sum = 0;
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < 2; ++i)
      cudaMemcpyAsync(p + round % 2 * 8 + i * 4, device, 4 * sizeof(float), cudaMemcpyDeviceToHost, stream);
    sum += p[(round + 1) % 2 * 8];
    cudaStreamSynchronize(stream);
  }
  return sum + p[0];
}

struct Fence {
  ~Fence() { cudaDeviceSynchronize(); }
};
float fenced(cudaStream_t stream, int *isDone) {
  float *p = sharedFloats(8);
  {
    auto fence = std::make_shared<Fence>();
    paint<<<1, 8>>>(p);
  }
  float sum = p[0];
  paint<<<1, 8, 0, stream>>>(p);
  std::for_each(&stream, &stream + 1, cudaStreamSynchronize);
  sum += p[0];
  paint<<<1, 8>>>(p);
  while (!__atomic_load_n(isDone, __ATOMIC_ACQUIRE)) {
  }
  return sum + p[0];
}

__global__ void advance(int *done) { atomicAdd(done, 1); }
void show(float share);

void whileShowingProgress(int total) {
  int *done;
  cudaMallocManaged(&done, sizeof(int));
  *done = 0;
  advance<<<total, 1>>>(done);
  while (true) {
    show(float(*done) / total);
    if (*done >= total)
      break;
  }
}

float afterPolling(volatile int *isDone) {
  float *p = sharedFloats(8);
  paint<<<1, 8>>>(p);
  while (!*isDone) {
  }
  return p[0];
}
