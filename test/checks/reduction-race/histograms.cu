// RUN: %check
__global__ void letters(const char *text, int *counts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    // warning: threads whose data fall into the same bin update this one element
    counts[text[i] - 'a']++;
}

__global__ void deposit(const float *x, const float *charge, float *grid, float step, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    const int cell = floorf(x[i] / step);
    // warning: threads whose data fall into the same bin
    grid[cell + 1] += charge[i];
  }
}

__global__ void digits(const int *keys, int *out) {
  __shared__ int counts[10];
  counts[threadIdx.x % 10] = 0;
  __syncthreads();
  // warning: threads whose data fall into the same bin
  counts[keys[threadIdx.x] % 10] += 1;
  __syncthreads();
  out[threadIdx.x % 10] = counts[threadIdx.x % 10];
}

__global__ void clamped(const float *x, int *counts, float step, int bins) {
  int bin = x[threadIdx.x] / step;
  if (bin >= bins)
    bin = bins - 1;
  // warning: threads whose data fall into the same bin
  counts[bin]++;
}

__global__ void cells(const float *x, const float *y, float *grid, int width) {
  const int column = x[threadIdx.x], row = y[threadIdx.x];
  if (column < 0 || column >= width)
    return;
  // warning: threads whose data fall into the same bin
  grid[row * width + column] += 1;
}

__global__ void clusters(const int *label, int *sizes) {
  // warning: threads whose data fall into the same bin
  sizes[label[blockIdx.x * blockDim.x + threadIdx.x]]++;
}

// The label tells which particle is the thread's own.
__global__ void age(const int *active, const int *alive, int *steps) {
  const int own = active[threadIdx.x];
  if (alive[own] > 0)
    steps[own]++;
}

__global__ void quiet(const unsigned char *pixels, const int *order, int *counts, int width) {
  const int i = threadIdx.x, id = order[i];
  atomicAdd(&counts[pixels[i]], 1);
  // Each thread has its own bins.
  counts[i * 256 + pixels[i]]++;
  int *mine = counts + i * 256;
  mine[pixels[i]]++;
  int local[256] = {};
  local[pixels[i]]++;
  // These may be permutations.
  counts[id]++;
  counts[id / width * 64 + id % width]++;
  counts[id & 0xffff]++;
  counts[(int)(i * 2.0f)]++;
  if (i == 0)
    counts[pixels[i]]++;
  int circle = circle + i;
  counts[circle]++;
}

__global__ void serial(const char *text, int *counts) { counts[text[threadIdx.x]]++; }

void run(char *text, unsigned char *pixels, int *ints, float *x, int n) {
  // note: launched here
  letters<<<n, 256>>>(text, ints, n);
  // note: launched here
  deposit<<<1, 256>>>(x, x, x, 0.5f, n);
  // note: launched here
  digits<<<1, 256>>>(ints, ints);
  // note: launched here
  clamped<<<1, 256>>>(x, ints, 0.5f, n);
  // note: launched here
  cells<<<1, 256>>>(x, x, x, n);
  int *few;
  cudaMalloc(&few, 8 * sizeof(int));
  cudaMemset(few, 0, 8 * sizeof(int));
  // note: launched here
  clusters<<<n, 256>>>(ints, few);
  age<<<1, 8>>>(ints, ints, few);
  quiet<<<1, 256>>>(pixels, ints, ints, n);
  serial<<<1, 1>>>(text, ints);
}
