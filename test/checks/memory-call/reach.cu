// How far a kernel or a loop indexes is compared with the size of the buffer.
// RUN: %check

__global__ void offsets(int *starts, int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows)
    return;
  // note: indexed here
  starts[row + 1] = row;
}

void oneShort(int rows) {
  int *starts, *longer;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&starts, rows * sizeof(int));
  // warning: 'offsets' indexes 'starts' beyond its end
  offsets<<<(rows + 255) / 256, 256>>>(starts, rows);
  cudaMalloc(&longer, (1 + rows) * sizeof(int));
  offsets<<<(rows + 255) / 256, 256>>>(longer, rows);
}

__global__ void paint(float *image, int width, int height) {
  const int x = threadIdx.x + blockDim.x * blockIdx.x, y = threadIdx.y + blockDim.y * blockIdx.y;
  if (x < width && y < height)
    for (int channel = 0; channel < 3; ++channel)
      // note: indexed here
      image[(y * width + x) * 3 + channel] = 0;
}

void grey(int width, int height, dim3 grid, dim3 block) {
  float *image, *colours;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&image, width * height * sizeof(float));
  // warning: 'paint' indexes 'image' beyond its end
  paint<<<grid, block>>>(image, width, height);
  cudaMalloc(&colours, sizeof(float) * height * 3 * width);
  paint<<<grid, block>>>(colours, width, height);
}

// note: indexed here
__global__ void unguarded(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void roundsUp(int n) {
  float *odd, *even, *any;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&odd, 1000 * sizeof(float));
  // warning: 'unguarded' indexes 'odd' beyond its end: it uses 4096 bytes of 4000
  unguarded<<<(1000 + 255) / 256, 256>>>(odd);
  cudaMalloc(&even, 1024 * sizeof(float));
  unguarded<<<4, 256>>>(even);
  cudaMalloc(&any, n * sizeof(float));
  unguarded<<<(n + 255) / 256, 256>>>(any);
}

__global__ void strided(double *x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i <= n; i += blockDim.x * gridDim.x)
    // note: indexed here
    x[i] = 0;
}

void inclusive(int n) {
  double *x;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&x, n * sizeof(double));
  // warning: 'strided' indexes 'x' beyond its end
  strided<<<1, 32>>>(x, n);
}

// note: 'weights' is declared here
__constant__ float weights[3];
__global__ void blur(float *x, int taps) {
  for (int tap = 0; tap < taps; ++tap)
    // note: indexed here
    *x += weights[tap];
}

void blurs(float *x) {
  // warning: 'blur' indexes 'weights' beyond its end: it uses 20 bytes of 12
  blur<<<1, 1>>>(x, 5);
  blur<<<1, 1>>>(x, 3);
}

void copiesOneMore(const int *host, int rows) {
  int *starts;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&starts, rows * sizeof(int));
  // warning: 'cudaMemcpy' uses more bytes than 'starts' has
  cudaMemcpy(starts, host, (rows + 1) * sizeof(int), cudaMemcpyHostToDevice);
}

// Correct code.

__device__ bool isInside(int i, int n) { return i + 1 < n; }

__global__ void neighbours(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, even = 2 * i;
  if (i >= n)
    return;
  if (i < n - 1)
    x[i + 1] = 0;
  if (i + 1 < n)
    x[i + 1] = 0;
  if (i != n - 1)
    x[i + 1] = 0;
  if (isInside(i, n))
    x[i + 1] = 0;
  const bool isLast = i == n - 1;
  if (!isLast)
    x[i + 1] = 0;
  bool isEarly = false;
  if (i < n - 1)
    isEarly = true;
  if (isEarly)
    x[i + 1] = 0;
  x[i == n - 1 ? 0 : i + 1] = 0;
  x[(i + 1) % n] = 0;
  x[n - 1 - i] = 0;
  if (even < n)
    x[even + 1] = 0;
  int next = i + 1;
  if (next == n)
    next = 0;
  x[next] = 0;
}

__global__ void loops(float *x, int n) {
  for (int i = 0; i < n; i += 2)
    x[i + 1] = 0;
  for (int i = 0; i < n; ++i) {
    x[i] = 0;
    if (i == n - 1)
      continue;
    x[i + 1] = 0;
  }
  for (int i = 0; i <= n; ++i) {
    x[i] = 0;
    if (i == n - 1)
      break;
  }
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n - i; ++j)
      x[i + j] = 0;
  for (int i = 0; i < n; ++i) {
    const float *end = &x[i + 1];
    x[i] = end - x;
  }
}

__global__ void pairs(float *x, int n) {
  for (int i = threadIdx.x; i < n; i += 2 * blockDim.x)
    x[i] += x[i + blockDim.x];
}

struct Thread {
  int index;
  __device__ Thread() : index(threadIdx.x) {}
};

__global__ void guardedOtherwise(float *x) {
  const Thread own;
  if (own.index < 8)
    x[threadIdx.x] = 0;
}

__global__ void throughLast(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    x[i] = 0;
}

__global__ void upTo(float *x, int total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < total)
    x[i] = 0;
}

__global__ void upToCapacity(float *x) {
  if (threadIdx.x < 512)
    x[threadIdx.x] = 0;
}

__global__ void wide(float *x, int n, bool isDouble) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && isDouble)
    x[2 * i] = 0;
}

void correct(int n, int ghosts, int threads) {
  float *x, *chunk;
  cudaMalloc(&x, n * sizeof(float));
  neighbours<<<n, 1>>>(x, n);
  loops<<<1, 1>>>(x, n);
  wide<<<n, 1>>>(x, n, false);
  upTo<<<n + ghosts, 1>>>(x, n + ghosts);
  cudaMalloc(&chunk, 256 * sizeof(float));
  upTo<<<2, 128>>>(chunk, 4096);
  upTo<<<1, threads>>>(chunk, 4096);
  pairs<<<1, 64>>>(chunk, 256);
  guardedOtherwise<<<1, 512>>>(chunk);
  throughLast<<<n / 256, 256>>>(x, n);
  upToCapacity<<<1, 256>>>(chunk);
  upToCapacity<<<1, threads>>>(chunk);
}

void withoutGhosts(const float *host, int n, int ghosts) {
  float *inner;
  cudaMalloc(&inner, (n - 2 * ghosts) * sizeof(float));
  if (ghosts <= 0)
    cudaMemcpy(inner, host, n * sizeof(float), cudaMemcpyHostToDevice);
}

void leavesByThrowing(int n) {
  float *x;
  cudaMallocManaged(&x, n * sizeof(float));
  for (int i = 0; i <= n; ++i) {
    if (i == n)
      throw i;
    x[i] = 0;
  }
}

template <class T>
__global__ void stopsInTime(T *x, int n) {
  for (int i = 0; i <= n; ++i) {
    x[i] = 0;
    if (i == n - 1)
      break;
  }
}

template <class T>
void instance(int n) {
  T *x;
  cudaMalloc(&x, n * sizeof(T));
  stopsInTime<<<1, 1>>>(x, n);
}
template void instance<float>(int);
template void instance<double>(int);
