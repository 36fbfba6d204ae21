// Thrust gets none of the project's types here, and still calls its code.
// RUN: %check --editor-differs
#include <thrust/device_vector.h>
#include <thrust/sort.h>

// CHECK-FIXES: __host__ __device__ bool operator<(
// note: declared here
bool operator<(const int2 &a, const int2 &b) { return a.x < b.x; }

void order(thrust::device_vector<int2> &points) {
  // warning: 'operator<'
  thrust::sort(points.begin(), points.end());
}
