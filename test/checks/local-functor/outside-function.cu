// RUN: %check

template <class F>
__global__ void kernel(F f) { f(); }

// warning: this lambda is not inside a function
auto idle = [] __host__ __device__ {};

// note: given to the kernel 'kernel' here
void run() { kernel<<<1, 1>>>(idle); }
