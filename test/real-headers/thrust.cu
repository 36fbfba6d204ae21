// RUN: %check
#include <cuda/functional>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>

// CHECK-FIXES: struct Particle {
// CHECK-FIXES: struct Square {
// CHECK-FIXES: double local(
double local(thrust::device_vector<double> &v) {
  // warning: 'Particle' is local
  struct Particle {
    float mass;
  };
  // note: reaches a kernel through 'thrust::device_vector' here
  thrust::device_vector<Particle> particles(4);
  // warning: 'Square' is local
  struct Square {
    __host__ __device__ double operator()(double x) const { return x * x; }
  };
  auto squares = thrust::make_transform_iterator(v.begin(), Square{});
  // note: reaches a kernel through 'thrust::reduce' here
  return thrust::reduce(squares, squares + 4);
}

double asks(thrust::device_vector<double> &v) {
  // CHECK-FIXES: auto half = [] __host__ __device__(double x)
  // warning: Thrust asks for this __device__ lambda's return type in host code
  // note: or rewrite it as a functor at namespace scope
  // note: or state the return type 'double'
  auto half = [] __device__(double x) { return x / 2; };
  // note: passed to 'thrust::make_transform_iterator' here
  auto halves = thrust::make_transform_iterator(v.begin(), half);
  return thrust::reduce(halves, halves + 4);
}

double quiet(thrust::device_vector<double> &v, double *host) {
  struct Product {
    double operator()(double a, double b) const { return a * b; }
  };
  auto half = cuda::proclaim_return_type<double>([] __device__(double x) { return x / 2; });
  auto halves = thrust::make_transform_iterator(v.begin(), half);
  return thrust::reduce(halves, halves + 4) + thrust::reduce(thrust::host, host, host + 4, 1.0, Product{});
}
