// RUN: %check --partial -- -isystem %own_inputs/raja
#include <RAJA/RAJA.hpp>
#include <vector>

using Gpu = RAJA::cuda_exec<256>;
const RAJA::RangeSegment Four(0, 4);

struct Body {
  double Drag = 0.5;
  void slow(double *Speed) {
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    RAJA::forall<Gpu>(Four, [=] RAJA_DEVICE(int I) { Speed[I] *= Drag; });
    // CHECK-FIXES: Speed[I] *= local_Drag;
    RAJA::forall<RAJA::seq_exec>(Four, [=] RAJA_HOST_DEVICE(int I) { Speed[I] *= Drag; });
  }
};

void hostMemory(double *Out) {
  // note: the memory belongs to this 'std::vector'
  std::vector<double> Table(4);
  const double *Data = Table.data();
  using Nest = RAJA::KernelPolicy<RAJA::statement::CudaKernel>;
  // warning: [gpu-lambda-host-pointer]
  RAJA::kernel<Nest>(Four, [=] RAJA_HOST_DEVICE(int I) { Out[I] = Data[I]; });
  using Teams = RAJA::LaunchPolicy<RAJA::cuda_launch_t<false>>;
  // warning: [gpu-lambda-host-state-capture]
  RAJA::launch<Teams>({}, [=] RAJA_HOST_DEVICE(int I) { Out[I] = Table[I]; });
}

void race(double *Sum) {
  // warning: use a reducer such as 'RAJA::ReduceSum', or an atomic such as 'RAJA::atomicAdd'
  // note: reaches a kernel through 'RAJA::forall' here
  RAJA::forall<Gpu>(Four, [=] RAJA_DEVICE(int I) { *Sum += I; });
}

void callables(double *Out, double Scale) {
  // warning: [gpu-lambda-local-functor]
  struct Clear {
    RAJA_HOST_DEVICE void operator()(int) const {}
  };
  // note: reaches a kernel through 'RAJA::forall' here
  RAJA::forall<Gpu>(Four, Clear());
  // warning: [gpu-lambda-ref-capture]
  // note: 'Out' is captured here
  // note: reaches a kernel through 'RAJA::forall' here
  RAJA::forall<Gpu>(Four, [&] RAJA_DEVICE(int I) { Out[I] = Scale; });
  RAJA::forall<RAJA::seq_exec>(Four, [&](int I) { Out[I] = Scale; });
  // warning: [gpu-lambda-const-capture]
  // note: 'RAJA::forall' calls the lambda as const
  // note: captured by this lambda
  RAJA::forall<Gpu>(Four, [=] RAJA_DEVICE(int) { Scale = 1; });
}

// note: declared here
double halved(double X) { return X / 2; }

struct Grid {
  // note: declared here
  explicit Grid(double *Out) {
    // warning: [gpu-lambda-nvcc-restriction]
    RAJA::forall<Gpu>(Four, [=] RAJA_DEVICE(int I) { Out[I] = 0; });
  }
};

void calls(double *Out) {
  // warning: [gpu-lambda-host-call]
  RAJA::forall<Gpu>(Four, [=] RAJA_HOST_DEVICE(int I) { Out[I] = halved(I); });
}

void clear(RAJA::View<double> Cells) {
  // CHECK-FIXES: [=] RAJA_DEVICE(int I) { Cells(I) = 0; }
  // warning: [gpu-lambda-ref-capture]
  // note: 'Cells' is captured here
  // note: reaches a kernel through 'RAJA::forall' here
  RAJA::forall<RAJA::cuda_exec<256>>(RAJA::RangeSegment(0, 4), [&] RAJA_DEVICE(int I) { Cells(I) = 0; });
}
