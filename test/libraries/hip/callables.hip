// RUN: %check %hip --partial
#include <hip/hip_runtime.h>
#include <vector>

template <class F>
// note: 'Body' is called here
// note: the lambda is called here
__global__ void each(F Body) { Body(threadIdx.x); }

struct Spring {
  float Stiffness;
  void pull(float *Force) {
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    each<<<1, 64>>>([=] __device__(int I) { Force[I] *= Stiffness; });
    // CHECK-FIXES: Force[I] *= local_Stiffness;
  }
};

void captures(float *Out, float Gain) {
  std::vector<float> Table(64);
  // warning: [gpu-lambda-host-state-capture]
  auto Look = [=] __device__(int I) { Out[I] = Table[I]; };
  // note: 'each' is launched here
  hipLaunchKernelGGL(each, dim3(1), dim3(64), 0, 0, Look);
  // warning: [gpu-lambda-ref-capture]
  // note: 'Out' is captured here
  // note: given to the kernel 'each' here
  each<<<1, 64>>>([&](int I) { Out[I] = Gain; });
}

// Each of these breaks one of nvcc's rules, and none of clang's.
auto onlyForNvcc(float *Out) {
  struct Clear {
    float *Data;
    __device__ void operator()(int I) const { Data[I] = 0; }
  };
  each<<<1, 64>>>(Clear{Out});
  each<<<1, 64>>>([=](int I) { Out[I] = I; });
  each<<<1, 64>>>([=] __host__ __device__(auto I) { Out[I] = I; });
  auto Half = [] __device__(int I) { return 0.5 * I; };
  return sizeof(Half);
}
