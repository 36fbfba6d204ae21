// RUN: %check -- %stand_ins
#include <launch.h>

template <class F>
__device__ void apply(F f) { f(0); }

namespace {
struct Hidden {
  __device__ void operator()(int) const {}
};
} // namespace

typedef struct {
  int value;
} NamedByTypedef;
template <class T>
__global__ void take(T) {}

__global__ void localToDevice() {
  struct Inner {
    __device__ void operator()(int) const {}
  };
  apply(Inner{});
  apply([](int) {});
}

template <bool OnDevice, class F>
void either(F f) {
  if constexpr (OnDevice)
    vendor::on_device(f);
  else
    f(0);
}

void quiet() {
  struct OnHost {
    void operator()(int) const {}
  };
  vendor::on_host(OnHost{});
  either<false>(OnHost{});
  using Alias = Hidden;
  vendor::on_device(Alias{});
  take<<<1, 1>>>(NamedByTypedef{});
  vendor::on_device([] __device__(int) {});
}

class WorksAround {
#ifdef __NVCC__
public:
#endif
  struct Functor {
    __device__ void operator()(int) const {}
  };

public:
  void run() { vendor::on_device(Functor{}); }
};
