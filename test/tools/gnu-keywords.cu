// nvcc knows "typeof" even where the standard is not a GNU one.
// RUN: %check -- -std=c++17
__global__ void swapFirst(int *p) {
  typeof(p[0] + 0) first = p[0];
  p[0] = p[1];
  p[1] = first;
}
