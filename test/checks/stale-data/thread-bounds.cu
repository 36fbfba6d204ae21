// However a thread works out its index, some thread passes the test of it.
// RUN: %check
#include <cooperative_groups.h>

__global__ void byVector(float *out, const float *in, int n) {
  const int2 at = make_int2(threadIdx.x, threadIdx.y);
  if (at.x < n)
    // note: read here
    out[at.x] = in[at.x];
}

__global__ void byIntrinsic(float *out, const float *in, int n) {
  const int i = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
  if (i < n)
    // note: read here
    out[i] = in[i];
}

__global__ void byGroup(float *out, const float *in, int n) {
  const int i = cooperative_groups::this_grid().thread_rank();
  if (i < n)
    // note: read here
    out[i] = in[i];
}

__global__ void bySteps(float *out, const float *in, int n) {
  int i = threadIdx.x ^ 1;
  i += blockIdx.x * blockDim.x;
  if (i < n)
    // note: read here
    out[i] = in[i];
}

__global__ void byData(float *out, const float *in, int n) {
  const int i = threadIdx.x;
  if (int(out[i]) < n)
    out[i] = in[i];
}

static float *blank(int n) {
  float *memory;
  // note: allocated here, with undefined contents
  cudaMalloc(&memory, n * sizeof(float));
  return memory;
}

void launch(float *out, int n) {
  // warning: 'byVector' reads
  byVector<<<n, 32>>>(out, blank(n), n);
  // warning: 'byIntrinsic' reads
  byIntrinsic<<<n, 32>>>(out, blank(n), n);
  // warning: 'byGroup' reads
  byGroup<<<n, 32>>>(out, blank(n), n);
  // warning: 'bySteps' reads
  bySteps<<<n, 32>>>(out, blank(n), n);
  float *later = blank(n);
  byData<<<n, 32>>>(out, later, n);
  cudaMemset(later, 0, n * sizeof(float));
}
