// Fixes that share a lambda, and what they need around it.
// RUN: %check -- %stand_ins
// CHECK-FIXES-NOT: cuda/
#ifdef _WIN32
#include <windows.h>
// CHECK-FIXES: #endif
#endif
// CHECK-FIXES: #include <cuda/functional>
#include <launch.h>
#include <type_traits>

struct Cells {
  int *all;
  __host__ __device__ int &operator()(int i) { return all[i]; }
  // note: this const overload is chosen
  __host__ __device__ const int &operator()(int i) const { return all[i]; }
};

template <class F>
__global__ void call(F f) { f(0); }
template <class F>
void measure(F f, int *bytes) {
  // note: asked here
  *bytes = sizeof(std::invoke_result_t<F, int>);
  call<<<1, 1>>>(f);
}
template <class F>
void measureConst(F f, int *bytes) {
  // note: asked here
  *bytes = sizeof(std::invoke_result_t<const F &, int>);
  vendor::on_device(f);
}

void run(Cells cells, int *bytes) {
  // CHECK-FIXES: measure([=] __device__(int i) mutable -> double {
  // warning: return type
  // note: captured by this lambda
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'measure' here
  measure([=] __device__(int i) {
    // warning: 'cells'
    cells(i) = threadIdx.x;
    return 0.5;
  },
          bytes);
  // CHECK-FIXES: cuda::proclaim_return_type<double>(
  // warning: return type
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'measureConst' here
  measureConst([] __device__(int i) { return 0.5 * threadIdx.x; }, bytes);
}

namespace limits {
constexpr int Size = 8;
}
void hoisted(int *out) {
  constexpr int Size = 4;
  // warning: 'Fill'
  struct Fill {
    int *out;
    __device__ void operator()(int i) const { out[i] = Size; }
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Fill{out});
}
int later() {
  using namespace limits;
  // CHECK-FIXES: return Size;
  return Size;
}

struct Stepper {
  int *out;
  void step(int mode) {
    if (mode)
      goto done;
    // The jump would cross a new local.
    // CHECK-FIXES: vendor::on_device([=, *this] __device__(int i) { out[i] = 1; });
    // warning: the captured 'this'
    // note: 'this' is captured by this lambda
    vendor::on_device([=] __device__(int i) { out[i] = 1; });
    if (mode > 1) {
    done:
      out = nullptr;
    }
  }
};
void step(int mode) {
  // note: 'stepper' is declared here
  Stepper stepper;
  // note: 'Stepper::step' is called here
  stepper.step(mode);
}
