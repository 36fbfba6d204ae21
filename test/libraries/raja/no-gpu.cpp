// Without a GPU there are no device policies; RAJA_DEVICE tells the kernels.
// RUN: %check --partial -- -isystem %own_inputs/raja
#include <RAJA/RAJA.hpp>
#include <vector>

#ifdef __CUDACC__
using Policy = RAJA::cuda_exec<256>;
#else
using Policy = RAJA::seq_exec;
#endif
#define APP_LAMBDA [=] RAJA_DEVICE
const RAJA::RangeSegment Four(0, 4);

RAJA_HOST_DEVICE double same(double X) { return X; }
// note: declared here
double halved(double X) { return X / 2; }
// CHECK-FIXES: RAJA_HOST_DEVICE double halved(double X)

struct Body {
  double Drag = 0.5;
  // note: declared here
  explicit Body(double *Out) {
    // warning: [gpu-lambda-nvcc-restriction]
    RAJA::forall<Policy>(Four, APP_LAMBDA(int I) { Out[I] = 0; });
  }
  void slow(double *Speed) {
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    RAJA::forall<Policy>(Four, APP_LAMBDA(int I) { Speed[I] *= Drag; });
    // warning: device code calls 'halved'
    RAJA::forall<Policy>(Four, [=] RAJA_DEVICE(int I) { Speed[I] = halved(same(I)); });
    RAJA::forall<RAJA::seq_exec>(Four, [&](int I) { Speed[I] = halved(Drag); });
  }
};

void captures(double *Out, double Scale) {
  // note: the memory belongs to this 'std::vector'
  std::vector<double> Table(4);
  const double *Data = Table.data();
  // warning: [gpu-lambda-host-pointer]
  RAJA::forall<Policy>(Four, APP_LAMBDA(int I) { Out[I] = Data[I]; });
  // warning: [gpu-lambda-host-state-capture]
  RAJA::forall<Policy>(Four, APP_LAMBDA(int I) { Out[I] = Table[I]; });
  // warning: [gpu-lambda-ref-capture]
  // note: 'Out' is captured here
  // note: reaches a kernel through 'RAJA::forall' here
  RAJA::forall<Policy>(Four, [&] RAJA_DEVICE(int I) { Out[I] = Scale; });
  // warning: [gpu-lambda-const-capture]
  // note: captured by this lambda
  // note: make it 'mutable', if each thread is to write its own copy
  RAJA::forall<Policy>(Four, APP_LAMBDA(int) { Scale = 1; });
  // warning: [gpu-lambda-local-functor]
  struct Clear {
    RAJA_DEVICE void operator()(int) const {}
  };
  // note: reaches a kernel through 'RAJA::forall' here
  RAJA::forall<Policy>(Four, Clear());
}
