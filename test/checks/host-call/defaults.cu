// nvcc folds a default value that is constant, and no other initialiser.
// RUN: %check
#include <limits>

constexpr int area(int side) { return side * side; }
// note: declared here
constexpr int volume(int side) { return side * side * side; }
// note: declared here
constexpr int edges(int side) { return 12 * side; }
// CHECK-FIXES: {{^}}constexpr int area(
// CHECK-FIXES: __host__ __device__ constexpr int volume(
// CHECK-FIXES: __host__ __device__ constexpr int edges(

struct Interval {
  float end = std::numeric_limits<float>::infinity();
  int cells = area(3);
  int side;
  __device__ Interval() : side(1) {}
};

struct Cube {
  int side;
  // warning: device code calls 'volume'
  int cells = volume(side);
  int length;
  // warning: device code calls 'edges'
  __device__ Cube(int side) : side(side), length(edges(2)) {}
};

__device__ int padded(int cells = area(4)) { return cells; }

__global__ void measure(int *out) {
  // note: 'Cube' is called here
  *out = Interval().cells + Cube(*out).cells + padded();
}
