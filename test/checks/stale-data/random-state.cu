// A copy of an object is no read if the kernel, or a library, then sets the copy.
// RUN: %check -- %stand_ins
#include <generator.h>

__global__ void seed(Generator *all) {
  Generator own = all[threadIdx.x];
  start(threadIdx.x, &own);
  all[threadIdx.x] = own;
}
__global__ void draw(Generator *all, float *out) {
  // note: read here
  Generator own = all[threadIdx.x];
  out[threadIdx.x] = next(&own);
}

struct Spark {
  float heat, age;
};
__global__ void ignite(Spark *all) {
  Spark own = all[threadIdx.x];
  own.heat = own.age = 1;
  all[threadIdx.x] = own;
}
void ignited() {
  Spark *all;
  cudaMalloc(&all, 8 * sizeof(Spark));
  ignite<<<1, 8>>>(all);
}

void seeded(float *out) {
  Generator *all;
  cudaMalloc(&all, 8 * sizeof(Generator));
  seed<<<1, 8>>>(all);
  draw<<<1, 8>>>(all, out);
}

void notSeeded(float *out) {
  Generator *all;
  // note: allocated here, with undefined contents
  cudaMalloc(&all, 8 * sizeof(Generator));
  // warning: 'draw' reads 'all', but nothing has written that device memory
  draw<<<1, 8>>>(all, out);
}
