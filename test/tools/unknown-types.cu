// A compile error is shown as one, and gives no finding.
// RUN: %exits 1 gpu-lambda-tidy %s -- nvcc | FileCheck %s --implicit-check-not=[gpu-lambda-
struct Scalar {
  Scalar(double value);
};
Scalar operator*(const Scalar &one, const Scalar &other);

// CHECK: error: unknown type name 'Missing'
__global__ void square(Missing *x) { x[0].real = x[0].real * x[0].real; }

struct Sphere {
  explicit Sphere(float radius);
};
void upload(Sphere *device, int n) {
  // CHECK: error: no matching constructor
  Sphere *host = new Sphere[n];
  cudaMemcpy(device, host, n * sizeof(Sphere), cudaMemcpyHostToDevice);
}
