// The host uses one half of a buffer of bytes while a copy fills the other.
// RUN: %check
#include <cstdio>
#include <utility>

void save(FILE *file, const char *from, size_t left, size_t half) {
  char *both;
  cudaMallocHost(&both, 2 * half);
  char *filling = both + half, *draining = both;
  cudaMemcpy(draining, from, half, cudaMemcpyDeviceToHost);
  for (; left > 0; left -= half) {
    cudaMemcpyAsync(filling, from += half, left < half ? left : half, cudaMemcpyDeviceToHost);
    fwrite(draining, 1, half, file);
    cudaStreamSynchronize(0);
    std::swap(filling, draining);
  }
}

void otherHalf(FILE *file, const char *from, char *both) {
  cudaMallocHost(&both, 128);
  cudaMemcpy(both + 64, from, 64, cudaMemcpyDeviceToHost);
  cudaMemcpyAsync(both, from + 64, 64, cudaMemcpyDeviceToHost);
  fwrite(both + 64, 1, 64, file);
}

void sameHalf(FILE *file, const char *from, size_t half) {
  char *both;
  cudaMallocHost(&both, 2 * half);
  // note: this writes it, and is not waited for
  cudaMemcpyAsync(both, from, half, cudaMemcpyDeviceToHost);
  // warning: the host reads 'both' while the device may still be writing it
  fwrite(both, 1, half, file);
}
