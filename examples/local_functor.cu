// nvcc answers this with hundreds of lines about a generated stub.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

int main() {
  struct Product {
    __host__ __device__ int operator()(int a, int b) const { return a * b; }
  };
  thrust::device_vector<int> twos(10, 2);
  return thrust::reduce(twos.begin(), twos.end(), 1, Product{}) != 1024;
}
