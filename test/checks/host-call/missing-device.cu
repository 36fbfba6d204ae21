// Functions that were meant for the device alone.
// RUN: %check
// CHECK-FIXES: {{^}}__device__ float fastLog(float x)
// note: declared here
float fastLog(float x) { return __logf(x); }

// CHECK-FIXES: {{^}}__device__ void meet()
// note: declared here
void meet() { __syncthreads(); }

__global__ void kernel(float *out) {
  // warning: device code calls 'fastLog'
  *out = fastLog(*out);
  // warning: device code calls 'meet'
  meet();
}

// CHECK-FIXES: {{^}}__host__ __device__ void grow(float &x)
// note: declared here
void grow(float &x) { x *= 2; }
__device__ void grow(double &x) { x *= 2; }
template <class Real>
__global__ void grows(Real *out) {
  Real value = *out;
  // warning: device code calls 'grow'
  grow(value);
  *out = value;
}
// note: 'grows' is launched here
void start(float *out) { grows<<<1, 1>>>(out); }

// CHECK-FIXES: {{^}}__host__ __device__ int first(int x)
// note: declared here
int first(int x) { return x; }
__device__ int second(int x) { return -x; }
int measured(int);
// warning: device code calls 'first'
__device__ int (*table[])(int) = {first, second};
__device__ unsigned size = sizeof(&measured);

template <class T>
struct Fill {
  T *out;
  // CHECK-FIXES: {{^}}  __host__ __device__ void operator()(int i) const { out[i] = T(i); }
  // note: declared here
  void operator()(int i) const { out[i] = T(i); }
};
template <class F>
__global__ void apply(F f) {
  // warning: device code calls 'Fill::operator()'
  f(0);
}
// note: 'apply' is launched here
void fill(float *out) { apply<<<1, 1>>>(Fill<float>{out}); }
