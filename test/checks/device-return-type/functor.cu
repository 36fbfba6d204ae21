// RUN: %check --option gpu-lambda-device-return-type.PreferFunctor=true
#include <type_traits>

template <class F>
// note: asked here
int ask(F) { return sizeof(std::invoke_result_t<F, int>); }

// CHECK-FIXES: constexpr int stride = 2;
// CHECK-FIXES-NEXT: struct gather_weighted {
// CHECK-FIXES-NEXT: float gain;
// CHECK-FIXES-NEXT: const float *data;
// CHECK-FIXES-NEXT: __device__ float operator()(int i) const {
// CHECK-FIXES-NEXT: // Every other one.
// CHECK-FIXES: auto weighted = gather_weighted{2 * scale, data};
void gather(const float *data, float scale) {
  constexpr int stride = 2;
  // warning: sees 'int' instead of 'float'
  // note: or state the return type 'float'
  auto weighted = [data, gain = 2 * scale] __device__(int i) {
    // Every other one.
    return gain * data[stride * i];
  };
  // note: passed to 'ask' here
  ask(weighted);
}

// CHECK-FIXES: template <class T>
// CHECK-FIXES-NEXT: struct constant_op {
// CHECK-FIXES-NEXT: T value;
// CHECK-FIXES-NEXT: __device__ T operator()(int) const { return value; }
// CHECK-FIXES: ask(constant_op<T>{value});
template <class T>
void constant(T value) {
  // warning: sees 'int' instead of 'double'
  // note: or make it __host__ __device__
  // note: or state the return type 'T'
  // note: passed to 'ask' here
  ask([=] __device__(int) { return value; });
}
template void constant(double);
