// A class with an error has no size, and neither has a buffer of it.
// RUN: not gpu-lambda-tidy %s -- > %t.out
// RUN: FileCheck %s --implicit-check-not=gpu-lambda- < %t.out
// CHECK: error: unknown type name 'Real'
#include <memory>

struct Position {
  Real x;
};

size_t count();

template <class T>
void download(const T *device) {
  const size_t n = count();
  std::unique_ptr<T[]> host = std::make_unique<T[]>(n);
  cudaMemcpy(host.get(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
}

template void download(const Position *);
