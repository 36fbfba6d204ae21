// Code that the compiler or the C++ library calls may wait for the device.
// RUN: %check
#include <functional>
#include <iostream>
#include <memory>
#include <tuple>

__global__ void fill(float *p) { p[threadIdx.x] = 1; }
void wait() { cudaDeviceSynchronize(); }
void waitFor(int *) { cudaDeviceSynchronize(); }
struct Guard {
  ~Guard() { cudaDeviceSynchronize(); }
};
struct Queue {
  void drain() { cudaDeviceSynchronize(); }
};

float *start() {
  float *p;
  cudaMallocManaged(&p, 128);
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  fill<<<1, 32>>>(p);
  return p;
}

float discardedTemporary() {
  float *p = start();
  Guard();
  return p[0];
}

float partOfTuple() {
  float *p = start();
  {
    std::tuple<int, Guard> guards;
  }
  return p[0];
}

float deleter() {
  float *p = start();
  {
    std::shared_ptr<int> last(nullptr, waitFor);
  }
  return p[0];
}

float cleanupFunction() {
  float *p = start();
  {
    __attribute__((cleanup(waitFor))) int scope = 0;
  }
  return p[0];
}

float invoked() {
  float *p = start();
  std::invoke(wait);
  return p[0];
}

float pointerToMember(Queue &queue) {
  float *p = start();
  std::mem_fn (&Queue::drain)(queue);
  return p[0];
}

float onlyTheLibrary() {
  // note: by way of this call of 'start'
  float *p = start();
  {
    std::tuple<int, std::string> names;
  }
  std::cout << std::endl;
  // warning: the host reads 'p' while the device may still be writing it
  return p[0];
}
