// A kernel that writes its elements by their own methods.
// RUN: %check
struct Colour {
  float red, green;
  __device__ void set(float grey) { red = green = grey; }
  __device__ float sum() const { return red + green; }
};

__global__ void paint(Colour *pixels) { pixels[threadIdx.x].set(1); }
__global__ void measure(Colour *pixels, float *sums) { sums[threadIdx.x] = pixels[threadIdx.x].sum(); }

float corner(float *sums) {
  Colour *pixels;
  cudaMallocManaged(&pixels, 8 * sizeof(Colour));
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  paint<<<1, 8>>>(pixels);
  // warning: the host reads 'pixels' while the device may still be writing it
  const float early = pixels[0].red;
  cudaDeviceSynchronize();
  measure<<<1, 8>>>(pixels, sums);
  return early + pixels[0].green;
}

struct Point {
  float x, y;
  float length() const { return x + y; }
  const float *address() const { return &x; }
};

__global__ void place(Point *points) { points[threadIdx.x] = {1, 2}; }

float byMethod(int i, const float **where) {
  Point *points;
  cudaMallocManaged(&points, 8 * sizeof(Point));
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  place<<<1, 8>>>(points);
  *where = points[i].address();
  float sum = 0;
  for (int k = 0; k < 8; ++k)
    // warning: the host reads 'points' while the device may still be writing it
    sum += points[k].length();
  return sum;
}
