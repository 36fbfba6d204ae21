// RUN: %check %hip --option gpu-lambda.NvccPortability=true
#include <hip/hip_runtime.h>

template <class F>
__global__ void each(F Body) { Body(threadIdx.x); }

void clear(float *Out) {
  // warning: [gpu-lambda-local-functor]
  // note: given to the kernel 'each' here
  each<<<1, 64>>>([=](int I) { Out[I] = 0; });
  // CHECK-FIXES: [=] {{.*}}__device__
}
