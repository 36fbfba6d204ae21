// RUN: %check --partial
#if __CUDA_ARCH__ >= 800
#define MOST 512
#else
#define MOST 64
#endif
__global__ void plain() {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void __launch_bounds__(MOST) byArchitecture() {}
__global__ void staged(float *out, bool stages) {
  extern __shared__ float tile[];
  if (stages)
    // note: the shared memory is used here
    out[threadIdx.x] = tile[threadIdx.x];
}
__global__ void bytewise(char *out) {
  extern __shared__ char flags[];
  out[threadIdx.x] = flags[threadIdx.x];
}
int limit();

void square(int side) {
  // warning: 'plain' is launched with 4096 threads in a block, but a block has at most 1024 [gpu-lambda-launch-config]
  plain<<<1, dim3(side, side)>>>();
}

void mistakes(float *out, int threads) {
  square(16);
  // note: 'square' is called here
  square(64);
  // warning: 'bounded' is launched with 256 threads in a block, but its __launch_bounds__ allow 128
  bounded<<<1, 256>>>();
  const int n = 1 << 20, block = 256;
  // warning: the grid comes first, and then the block
  // note: swap the grid and the block
  plain<<<block, n / block>>>();
  // warning: 'plain' is launched with an empty grid
  plain<<<100 / block, block>>>();
  // warning: 'staged' is launched with no dynamic shared memory
  staged<<<1, block>>>(out, true);
  // warning: 'staged' is launched with one byte of dynamic shared memory for each thread
  staged<<<1, threads, threads>>>(out, true);
  // CHECK-FIXES: staged<<<1, threads, threads * sizeof(float)>>>(out, true);
  // warning: 'plain' is launched with 2048 threads in a block
  cudaLaunchKernel((void *)plain, 1, 2048, nullptr, 0, 0);
}

// Correct code.

void guarded(int n) {
  if (n == 0)
    return;
  if (n <= 1024)
    plain<<<1, n>>>();
  else
    plain<<<(n + 255) / 256, 256>>>();
}

void correct(float *out, char *flags, int threads) {
  guarded(0);
  guarded(5000);
  if (int wanted = 2048; wanted <= limit())
    plain<<<1, wanted>>>();
  byArchitecture<<<1, 512>>>();
  staged<<<1, threads>>>(out, false);
  staged<<<1, threads, threads * sizeof(float)>>>(out, true);
  bytewise<<<1, threads, threads>>>(flags);
}

// The test that picks the table is the one that has filled it.
struct Table {
  int rows;
  void visit() const { plain<<<(rows + 255) / 256, 256>>>(); }
};
bool isDense();
void visitEither(const Table &dense, const Table &sparse) {
  if (isDense())
    dense.visit();
  else
    sparse.visit();
}
void onlyOneIsFilled(int rows) {
  visitEither({rows}, {0});
}
