// RUN: %check
#include <cstdio>
#include <cstring>

void print(const float *values) {
  // note: dereferenced here
  printf("%f\n", values[0]);
}

void reads(float *copy) {
  float *one, *two, *three, *both;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&one, 4);
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&two, 4);
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&three, 4);
  cudaMallocManaged(&both, 4);
  // warning: the host dereferences 'one', but it points to device memory
  one[0] = 1;
  // warning: 'print' uses 'two' on the host
  print(two);
  // warning: the host dereferences 'three'
  memcpy(copy, three, 4);
  print(both);
  printf("%p %p\n", one, &one[1]);
}

struct List {
  int *items;
};
void memberOfDeviceObject() {
  List *list;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&list, sizeof *list);
  // warning: the host dereferences 'list'
  cudaMalloc(&list->items, 4);
}

// note: 'counter' is declared here
// note: 'total' is declared here
__device__ int counter, total, other;
__managed__ int shared;
// note: dereferenced here
__global__ void count(int *where) { atomicAdd(where, counter); }

int symbols() {
  // warning: the address that the host takes of 'total' is not valid on the device
  count<<<1, 1>>>(&total);
  int *address, value;
  cudaGetSymbolAddress((void **)&address, other);
  count<<<1, 1>>>(address);
  count<<<1, 1>>>(&shared);
  cudaMemcpyFromSymbol(&value, other, sizeof value);
  // warning: 'counter' is a variable of the device, which the host cannot read or write
  return counter + shared + value;
}
