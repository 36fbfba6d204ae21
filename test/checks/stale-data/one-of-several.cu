// One of several results of a size is not copied back.
// RUN: %check
#include <cstdio>

__global__ void locate(int *rows, int *columns) {
  rows[threadIdx.x] = threadIdx.y;
  columns[threadIdx.x] = threadIdx.x;
}

int main() {
  int rows[8];
  // note: allocated here, with undefined contents
  int columns[8];
  int *deviceRows, *deviceColumns;
  cudaMalloc(&deviceRows, 8 * sizeof(int));
  cudaMalloc(&deviceColumns, 8 * sizeof(int));
  locate<<<1, 8>>>(deviceRows, deviceColumns);
  cudaMemcpy(rows, deviceRows, 8 * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 8; ++i)
    // warning: the host reads 'columns', but nothing has written that host memory
    printf("%d %d", rows[i], columns[i]);
}
