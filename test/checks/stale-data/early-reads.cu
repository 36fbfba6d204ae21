// Ways to a read without a wait: branches, later rounds, arrays and libraries.
// RUN: %check
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void fill(float *p) { p[threadIdx.x] = 1; }
__global__ void spell(char *text) { text[threadIdx.x] = 'a'; }
__managed__ int hits;
__global__ void count() { atomicAdd(&hits, 1); }

float inOneBranch() {
  float *p;
  cudaMallocManaged(&p, 32 * sizeof(float));
  if (rand())
    // note: this writes it, and is not waited for
    // note: wait for the device after this
    fill<<<1, 32>>>(p);
  else
    p[0] = 1;
  // warning: the host reads 'p' while the device may still be writing it
  return p[0];
}

void inEveryTenthRound() {
  float *p;
  cudaMallocManaged(&p, 32 * sizeof(float));
  for (int round = 1; round <= 100; ++round) {
    // note: this writes it, and is not waited for
    // note: wait for the device after this
    fill<<<1, 32>>>(p);
    if (round % 10 == 0)
      // warning: the host reads 'p' while the device may still be writing it
      printf("%f", p[0]);
  }
}

// warning: the host reads 'hits' while the device may still be writing it
int hitsSoFar() { return hits; }

int ofAVariable() {
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  count<<<1, 32>>>();
  // note: 'hitsSoFar' is called here
  return hitsSoFar();
}

float onTheOtherStream() {
  float *p[2];
  cudaStream_t streams[2];
  for (int i = 0; i < 2; ++i) {
    cudaMallocManaged(&p[i], 32 * sizeof(float));
    cudaStreamCreate(&streams[i]);
  }
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  fill<<<1, 32, 0, streams[0]>>>(p[0]);
  cudaStreamSynchronize(streams[1]);
  // warning: the host reads 'p' while the device may still be writing it
  return p[0][0];
}

void byLibraries(std::vector<float> &all) {
  float *p;
  char *text;
  cudaMallocManaged(&p, 32 * sizeof(float));
  cudaMallocManaged(&text, 33);
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  fill<<<1, 32>>>(p);
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  spell<<<1, 32>>>(text);
  printf("%s at %18p", "text", text);
  // warning: the host reads 'p' while the device may still be writing it
  all.push_back(p[3]);
  // warning: the host reads 'text' while the device may still be writing it
  printf("%s", text);
}

float afterCallsThatDoNotWait() {
  float *p, *from, *to;
  cudaMallocManaged(&p, 32 * sizeof(float));
  cudaMalloc(&from, sizeof(float));
  cudaMalloc(&to, sizeof(float));
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  fill<<<1, 32>>>(p);
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  cudaMemcpy(to, from, sizeof(float), cudaMemcpyDeviceToDevice);
  // warning: the host reads 'p' while the device may still be writing it
  return p[0];
}

void downloadBoth(float *first, float *second, const float *device, cudaStream_t stream) {
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  cudaMemcpyAsync(first, device, sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaMemcpyAsync(second, device, sizeof(float), cudaMemcpyDeviceToHost, stream);
}

float beforeAPinnedCopy(const float *device) {
  float *first, *second;
  cudaMallocHost(&first, sizeof(float));
  cudaMallocHost(&second, sizeof(float));
  // note: by way of this call of 'downloadBoth'
  downloadBoth(first, second, device, 0);
  // warning: the host reads 'first' while the device may still be writing it
  return *first;
}

// Correct code.

float beforeAPageableCopy(const float *device) {
  float *first, second;
  cudaMallocHost(&first, sizeof(float));
  downloadBoth(first, &second, device, 0);
  return *first;
}

float waitsIfItLaunched() {
  float *p;
  cudaMallocManaged(&p, 32 * sizeof(float));
  p[0] = 1;
  if (rand())
    fill<<<1, 32>>>(p);
  if (rand())
    cudaDeviceSynchronize();
  return p[0];
}

void iterate(float *p, double tolerance) {
  for (double error = 1; error > tolerance; error /= 2) {
    fill<<<1, 32>>>(p);
    cudaDeviceSynchronize();
  }
}

float afterALoopThatWaits() {
  float *p;
  cudaMallocManaged(&p, 32 * sizeof(float));
  iterate(p, 0.1);
  return p[0];
}

// A list may tell the host which elements the device leaves to it.
__global__ void relaxListed(float *bounds, const int *own) { bounds[own[threadIdx.x]] = 0; }

float sharesTheWork(const int *ofDevice, const int *ofHost, int n) {
  float *bounds, sum = 0;
  cudaMallocManaged(&bounds, 64 * sizeof(float));
  relaxListed<<<1, 32>>>(bounds, ofDevice);
  for (int i = 0; i < n; ++i) {
    const int sample = ofHost[i];
    sum += bounds[sample] + bounds[ofHost[i] + 1];
  }
  return sum;
}
