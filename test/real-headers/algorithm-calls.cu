// RUN: %check
#include <cub/device/device_reduce.cuh>
#include <thrust/copy.h>
#include <thrust/device_vector.h>

using Floats = thrust::device_vector<float>;

void ranges(Floats from, Floats to, Floats &same) {
  // warning: 'thrust::copy' is given a range that begins in 'from' and ends in 'to'
  thrust::copy(from.begin(), to.end(), to.begin());
  thrust::copy(from.begin(), same.end(), to.begin());
  // note: declared here
  Floats empty, sized;
  // warning: 'thrust::copy' is given the elements of 'empty', which never has any
  thrust::copy(from.begin(), from.end(), empty.begin());
  sized.resize(from.size());
  thrust::copy(from.begin(), from.end(), sized.begin());
}

void onlyAsks(const float *x, float *sum, int n) {
  void *storage = nullptr;
  size_t bytes = 0;
  // warning: 'cub::DeviceReduce::Sum' is given no temporary storage, so it only sets 'bytes'
  cub::DeviceReduce::Sum(storage, bytes, x, sum, n);
}

size_t storageFor(const float *x, float *sum, int n) {
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, x, sum, n);
  return bytes;
}

float sumOf(const float *x, int n) {
  float *sum;
  cudaMallocManaged(&sum, sizeof(float));
  void *storage = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(storage, bytes, x, sum, n);
  *sum = 0;
  cudaMalloc(&storage, bytes);
  // note: this writes it, and is not waited for
  cub::DeviceReduce::Sum(storage, bytes, x, sum, n);
  // warning: the host reads 'sum' while the device may still be writing it
  return *sum;
}

void resetTooEarly(int n) {
  // note: the memory belongs to this 'thrust::device_vector'
  Floats x(n);
  // warning: 'cudaDeviceReset' frees the memory that 'x' still holds, so the program aborts
  cudaDeviceReset();
}

void resetLast(int n) {
  Floats none, shrunk(n), swapped(n);
  {
    Floats scoped(n);
  }
  shrunk.clear();
  shrunk.shrink_to_fit();
  Floats().swap(swapped);
  cudaDeviceReset();
}

// An allocation of no bytes gives a null pointer.
void *asksWithEmptyStorage(float *sum, int n) {
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  void *storage;
  size_t bytes = 0;
  cudaMalloc(&storage, 0);
  cub::DeviceReduce::Sum(storage, bytes, x, sum, n);
  cudaMalloc(&storage, bytes);
  return storage;
}
