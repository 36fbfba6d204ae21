// A flag that unseen code has set hides a use only if it may have chosen the memory.
// RUN: %check
#include <cstdlib>

struct Settings {
  bool isVerbose, usesGpu;
};
void parse(Settings &into);

float afterCountingDevices() {
  int devices = 0;
  cudaGetDeviceCount(&devices);
  if (devices == 0)
    return 0;
  float *cells;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&cells, 8 * sizeof(float));
  cudaMemset(cells, 0, 8 * sizeof(float));
  // warning: the host dereferences 'cells', but it points to device memory
  return cells[0];
}

float onFirstDevice() {
  float *cells;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&cells, 8 * sizeof(float));
  cudaMemset(cells, 0, 8 * sizeof(float));
  int device;
  cudaGetDevice(&device);
  // warning: the host dereferences 'cells', but it points to device memory
  return device == 0 ? cells[0] : 0;
}

float ifVerbose() {
  Settings settings;
  parse(settings);
  float *cells;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&cells, 8 * sizeof(float));
  cudaMemset(cells, 0, 8 * sizeof(float));
  // warning: the host dereferences 'cells', but it points to device memory
  return settings.isVerbose ? cells[0] : 0;
}

// Correct code.

float *make(bool onDevice) {
  float *cells = nullptr;
  if (!onDevice)
    return static_cast<float *>(calloc(8, sizeof(float)));
  cudaMalloc(&cells, 8 * sizeof(float));
  cudaMemset(cells, 0, 8 * sizeof(float));
  return cells;
}

float choosesBefore() {
  Settings settings{false, true};
  float *cells = make(settings.usesGpu);
  parse(settings);
  return settings.usesGpu ? 0 : cells[0];
}

float choosesAfter() {
  Settings settings{false, true};
  parse(settings);
  float *cells = make(settings.usesGpu);
  return settings.usesGpu ? 0 : cells[0];
}

__global__ void clear(float *cells) { *cells = 0; }
void asksForPageableMemory() {
  int readsAnyMemory = 0;
  cudaDeviceGetAttribute(&readsAnyMemory, cudaDevAttrPageableMemoryAccess, 0);
  float *cells = make(false);
  if (readsAnyMemory)
    clear<<<1, 1>>>(cells);
}
