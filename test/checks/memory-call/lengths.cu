// A copy is compared with its buffer's allocation also where no caller connects the two.
// RUN: %check
#include <typeinfo>

struct Grid {
  int levels, points;
};
void readSettings(int *count);
void report(const int &count);
void grow(float **buffer);

class Radiation {
public:
  void allocate(const Grid &grid) {
    // note: its size is given here
    cudaMalloc(&depth, grid.levels * grid.points * sizeof(double));
    // note: its size is given here
    flux = new double[grid.points];
    cudaMalloc(&heat, 3 * grid.levels * grid.points * sizeof(double));
    cudaMalloc(&scratch, grid.points * sizeof(float));
    cudaMalloc(&placeholder, sizeof(float));
  }
  void store(const Grid &grid, double *out) {
    // warning: 'cudaMemcpy' uses more bytes than 'depth' has
    cudaMemcpy(out, depth, grid.points * grid.levels * 3 * sizeof(double), cudaMemcpyDeviceToHost);
    const size_t bytes = sizeof(double) * grid.levels * grid.points;
    // warning: 'cudaMemcpy' uses more bytes than 'flux' has
    cudaMemcpy(flux, heat, bytes, cudaMemcpyDeviceToHost);
    cudaMemcpy(out, heat, bytes, cudaMemcpyDeviceToHost);
  }
  void refine(const Grid &grid, const Grid &coarse, Radiation &finer) {
    cudaMemset(depth, 0, 2 * coarse.levels * coarse.points * sizeof(double));
    cudaMemset(finer.depth, 0, 2 * grid.levels * grid.points * sizeof(double));
    grow(&scratch);
    cudaMemset(scratch, 0, 2 * grid.points * sizeof(float));
    cudaMemset(placeholder, 0, grid.points * sizeof(float));
  }

private:
  double *depth = nullptr, *flux, *heat;
  float *scratch, *placeholder;
};

void missingFactor(const float *device, const int width, int wanted) {
  int slices = 2;
  if (wanted > slices)
    slices = wanted;
  report(width);
  report(width);
  // note: its size is given here
  float *host = new float[width];
  // warning: 'cudaMemcpy' uses more bytes than 'host' has
  cudaMemcpy(host, device, slices * width * sizeof(float), cudaMemcpyDeviceToHost);
}

float oneVariable(const float *sums, int blocks) {
  // note: its size is given here
  float sum;
  // warning: 'cudaMemcpy' uses more bytes than 'sum' has
  cudaMemcpy(&sum, sums, blocks * sizeof(float), cudaMemcpyDeviceToHost);
  return sum;
}

// Correct code.

void halved(int count) {
  float *device;
  cudaMalloc(&device, count * sizeof(float));
  count /= 2;
  cudaMemset(device, 0, 2 * count * sizeof(float));
}

void scaledDown(int count, bool isUsed, float share) {
  float *device;
  cudaMalloc(&device, count * sizeof(float));
  cudaMemset(device, 0, isUsed * count * sizeof(float));
  cudaMemset(device, 0, share * count * sizeof(float));
}

void eitherSize(int count, bool hasPairs) {
  float *device;
  if (hasPairs)
    cudaMalloc(&device, 2 * count * sizeof(float));
  else
    cudaMalloc(&device, count * sizeof(float));
  if (hasPairs)
    cudaMemset(device, 0, 2 * count * sizeof(float));
}

float factorsThatAreOne(const float *sums, int blocks, int count, dim3 grid) {
  int columns = 1;
  float sum, *device;
  if (blocks == 1)
    cudaMemcpy(&sum, sums, blocks * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMalloc(&device, count * sizeof(float));
  cudaMemset(device, 0, count * columns * sizeof(float));
  cudaMemset(device, 0, count * grid.y * sizeof(float));
  return sum;
}

struct Layer {
  float *out;
  int count;
};
struct Grey : Layer {
  void allocate() { cudaMalloc(&out, count * sizeof(float)); }
};
struct Colour : Layer {
  void clear() { cudaMemset(out, 0, 3 * count * sizeof(float)); }
};

struct Picture {
  float *pixels;
  int count;
  void allocateGrey() { cudaMalloc(&pixels, count * sizeof(float)); }
  void allocateColour();
  void clearColour() { cudaMemset(pixels, 0, 3 * count * sizeof(float)); }
};

template <class T>
void onlyIfWide(int count) {
  T *device;
  cudaMalloc(&device, count * sizeof(T));
  if (sizeof(T) != sizeof(double))
    return;
  cudaMemset(device, 0, count * sizeof(double));
}
template void onlyIfWide<float>(int);

template <class T>
void onlyIfDouble(int count) {
  T *device;
  cudaMalloc(&device, count * sizeof(T));
  if (typeid(T) == typeid(double))
    cudaMemset(device, 0, count * sizeof(double));
}
template void onlyIfDouble<float>(int);

struct Link {
  Link *next;
};
void storeLink(Link *device, Link *next) {
  cudaMemcpy(device, &next, sizeof(Link), cudaMemcpyHostToDevice);
}

size_t roundDown(size_t bytes, size_t unit);
void countThatComesFromASize(const double *host, size_t free) {
  const size_t count = roundDown(free, sizeof(double));
  double *device;
  // note: its size is given here
  cudaMalloc(&device, count);
  // warning: 'cudaMemcpy' uses more bytes than 'device' has
  cudaMemcpy(device, host, count * sizeof(double), cudaMemcpyHostToDevice);
}
