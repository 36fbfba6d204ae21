// No caller shows how large the buffer of a member is.
// RUN: %check
__global__ void clear(int *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    // note: indexed here
    x[i] = 0;
}

struct Tree {
  int *depths, *parents;
  int leaves;
  explicit Tree(int n) : leaves(n) {
    cudaMalloc(&depths, n * sizeof(int));
    cudaMalloc(&parents, 2 * leaves * sizeof(int));
  }
  void reset(int blocks) {
    // warning: 'clear' indexes 'depths' beyond its end
    clear<<<blocks, 256>>>(depths, 2 * leaves);
    clear<<<blocks, 256>>>(parents, 2 * leaves - 1);
  }
};

struct Clusters {
  float *centres;
  int count, features;
  // note: its size is given here
  void make() { cudaMalloc(&centres, count * sizeof(float)); }
  void next() { ++count; }
  // warning: 'cudaMemset' uses more bytes than 'centres' has
  void clear() { cudaMemset(centres, 0, count * features * sizeof(float)); }
};

// Correct code.

struct Pyramid {
  int *cells;
  int width;
  void make() { cudaMalloc(&cells, width * sizeof(int)); }
  void halve(int blocks) {
    width /= 2;
    clear<<<blocks, 256>>>(cells, 2 * width);
  }
};

struct Growing {
  int *cells;
  int count;
  explicit Growing(int n) : count(n) { cudaMalloc(&cells, count * sizeof(int)); }
  void grow();
  void reset(int blocks) { clear<<<blocks, 256>>>(cells, 2 * count); }
};
