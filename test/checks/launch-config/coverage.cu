// A launch, compared with the bounds that its kernel tests.
// RUN: %check
__global__ void tooFew(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // note: the kernel takes one element for each thread, up to this bound
  if (i < n)
    x[i] = 0;
}

__global__ void halfBlocks(float *x, int n) {
  const int i = threadIdx.x + blockDim.x * blockIdx.x;
  // note: the kernel takes one element for each thread
  if (i >= n)
    return;
  x[i] = 0;
}

__global__ void image(float *x, int width, int height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  // note: the kernel takes one element for each thread
  if (column < width && row < height)
    x[row * width + column] = 0;
}

__global__ void corner(float *x, int width, int height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  // warning: this test lets a thread pass that is beyond the bound of only one axis; use '||' [gpu-lambda-launch-config]
  if (column >= width && row >= height)
    return;
  x[row * width + column] = 0;
}

__global__ void either(float *x, int width, int height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  // warning: beyond the bound of only one axis; use '&&'
  if (column < width || row < height)
    x[row * width + column] = 0;
}

int divideUp(int n, int d) { return (n + d - 1) / d; }

void wrong(float *y, int n, int width, int height) {
  int count = 1000;
  float *x;
  cudaMalloc(&x, count * sizeof(float));
  // warning: 'tooFew' leaves some elements out: it has 768 threads along x for 1000 elements [gpu-lambda-launch-config]
  tooFew<<<count / 256, 256>>>(x, count);
  // warning: 'halfBlocks' leaves some elements out: its grid is counted for blocks of 256 threads along x, but they have 128
  halfBlocks<<<divideUp(n, 256), 128>>>(y, n);
  const dim3 tile(16, 16), transposed((height + 15) / 16, (width + tile.y - 1) / tile.y), grid(width / 16 + 1, height / 16 + 1);
  // warning: 'image' leaves some elements out: its blocks along y are counted from the size of another axis
  image<<<transposed, tile>>>(y, width, height);
  // note: launched here, with such threads at the edge of the grid
  corner<<<grid, tile>>>(y, width, height);
  // note: launched here
  either<<<dim3(7, 7), tile>>>(y, 100, 100);
}

// Correct code.

__global__ void strided(float *x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    x[i] = 0;
}

__global__ void twoEach(float *x, int n, int half) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    x[i] = 0;
    if (i + half < n)
      x[i + half] = 0;
  }
}

__global__ void fits(float *x, int width, int height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= width && row >= height)
    return;
  x[row * width + column] = 0;
}

__global__ void tiled(float *x, int width, int height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= width && row >= height)
    return;
  if (column < width && row < height)
    x[row * width + column] = 0;
}

void right(float *y, int n, int width, int height) {
  const int count = 1024;
  float *x;
  cudaMalloc(&x, count * sizeof(float));
  tooFew<<<count / 256, 256>>>(x, count);
  tooFew<<<1, 1>>>(x, count);
  for (int first = 0; first < count; first += 256)
    tooFew<<<1, 256>>>(x + first, count);
  tooFew<<<(n + 127) / 128, 256>>>(y, n);
  tooFew<<<(n + 511) / 512, 256>>>(y, n / 2);
  int rest = n;
  const int blocks = (rest + 511) / 512;
  rest /= 2;
  tooFew<<<blocks, 256>>>(y, rest);
  strided<<<1, 256>>>(x, count);
  twoEach<<<2, 256>>>(x, count, count / 2);
  const dim3 tile(16, 16), grid((width + 15) / 16, (height + 15) / 16);
  image<<<grid, tile>>>(y, width, height);
  image<<<dim3((n + 15) / 16, (n + 15) / 16), tile>>>(y, n, n);
  fits<<<dim3(4, 4), tile>>>(y, 64, 64);
  fits<<<dim3(width / 16, height / 16), tile>>>(y, width, height);
  tiled<<<grid, tile>>>(y, width, height);
}
