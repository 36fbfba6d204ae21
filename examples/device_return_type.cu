// nvcc compiles this without a word, and the sum is 0.
#include <thrust/device_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>

int main() {
  thrust::device_vector<int> ones(10, 1);
  auto half = [] __device__(int x) { return 0.5 * x; };
  auto halves = thrust::make_transform_iterator(ones.begin(), half);
  return thrust::reduce(halves, halves + 10) != 5.0;
}
