// RUN: %check
template <class F>
__global__ void each(int n, F f) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    f(i);
}
template <class F>
// note: given to the kernel 'each' here
void forAll(int n, F f) { each<<<(n + 255) / 256, 256>>>(n, f); }
template <class F>
__global__ void cells(F f) { f(threadIdx.x, threadIdx.y, blockIdx.x); }
template <class F>
__global__ void leader(F f) {
  if (threadIdx.x == 0)
    f(0);
}

struct Tally {
  int *count;
  const float *values;
  __device__ void operator()(int i) const {
    if (values[i] > 0.5f)
      // warning: many iterations update this one element at the same time, and overwrite each other; use 'thrust::transform_reduce', or an atomic such as 'atomicAdd' [gpu-lambda-reduction-race]
      ++*count;
  }
};

void races(int n, float *sum, const float *x, int *count) {
  // note: passed to 'forAll' here
  forAll(n, [=] __device__(int i) {
    for (int k = 0; k < n - 1; ++k)
      // warning: many iterations update this one element
      *sum += x[i * n + k];
  });
  // note: passed to 'forAll' here
  forAll(n, [=] __device__(int i) {
    const int bin = x[i] * 10;
    if (bin >= 0 && bin < 10)
      // warning: iterations whose data fall into the same bin update this one element
      count[bin]++;
  });
  // warning: many iterations update this one element
  // note: passed to 'forAll' here
  forAll(n, [=] __device__(int i) { sum[0] += x[i]; });
  // warning: many iterations update this one element
  // note: passed to 'forAll' here
  forAll(n, [=] __device__(int i) { *sum = fmaxf(*sum, x[i]); });
  // note: passed to 'forAll' here
  forAll(n, Tally{count, x});
  // warning: many iterations update this one element
  // note: given to the kernel 'cells' here
  cells<<<n, dim3(8, 8)>>>([=] __device__(int i, int j, int k) { sum[k] += x[i + 8 * j]; });
}

void correct(int n, float *sum, const float *x, int *flag, const int *bin) {
  forAll(n, [=] __device__(int i) { sum[i] += x[i]; });
  forAll(n, [=] __device__(int i) { sum[bin[i]] += 1; });
  forAll(n, [=] __device__(int i) { atomicAdd(sum, x[i]); });
  forAll(n, [=] __device__(int i) { *flag = 1; });
  forAll(n, [=] __device__(int i) {
    if (i == n - 1)
      *sum += x[i];
  });
  forAll(n, [=] __device__(int i) {
    if (i > 0)
      return;
    *sum += x[i];
  });
  forAll(n, [=] __device__(int i) {
    float *own = sum + i;
    *own += 1;
    sum[threadIdx.x] += 1;
  });
  forAll(1, [=] __device__(int i) { *sum += x[i]; });
  leader<<<1, 32>>>([=] __device__(int i) { *sum += x[i]; });
}
