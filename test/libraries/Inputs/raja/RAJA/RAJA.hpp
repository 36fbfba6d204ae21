// Stands in for RAJA, which no distribution packages: its names, and the way
// from each pattern to a kernel.
#pragma once

#ifdef __CUDACC__
#define RAJA_HOST_DEVICE __host__ __device__
#define RAJA_DEVICE __device__
#else
#define RAJA_HOST_DEVICE
#define RAJA_DEVICE
#endif

namespace RAJA {

struct RangeSegment {
  RangeSegment(int, int) {}
};
struct LaunchParams {};
struct seq_exec {};
template <class Policy> struct KernelPolicy : Policy {};
template <class Policy> struct LaunchPolicy : Policy {};

namespace internal {
template <class T> struct ViewBase {
  T *Data;
  RAJA_HOST_DEVICE ViewBase(T *Data) : Data(Data) {}
  RAJA_HOST_DEVICE ViewBase(const ViewBase &Other) : Data(Other.Data) {}
  RAJA_HOST_DEVICE T &operator()(int I) const { return Data[I]; }
};
} // namespace internal
template <class T> using View = internal::ViewBase<T>;

template <class Body> void run(seq_exec, const Body &Loop) { Loop(0); }

#ifdef __CUDACC__
template <int Threads> struct cuda_exec_explicit {};
template <int Threads> using cuda_exec = cuda_exec_explicit<Threads>;
template <bool Async> struct cuda_launch_t : cuda_exec<1> {};
namespace statement {
struct CudaKernel : cuda_exec<1> {};
} // namespace statement

template <class Body> __global__ void onDevice(const Body Loop) { Loop(0); }
template <int Threads, class Body> void run(cuda_exec<Threads>, const Body &Loop) {
  onDevice<<<1, Threads>>>(Loop);
}
#endif

template <class Policy, class Body> void forall(RangeSegment, Body &&Loop) { run(Policy(), Loop); }
template <class Policy, class Body> void kernel(RangeSegment, Body &&Loop) { run(Policy(), Loop); }
template <class Policy, class Body> void launch(LaunchParams, Body &&Loop) { run(Policy(), Loop); }

} // namespace RAJA
