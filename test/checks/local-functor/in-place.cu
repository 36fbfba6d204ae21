// RUN: %check -- %stand_ins
#include <launch.h>

template <class F>
void wrapper(const F &f) {
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(f);
}

// CHECK-FIXES: class Filter {
// CHECK-FIXES-NEXT: public:
// CHECK-FIXES-NEXT: struct Gain {
// CHECK-FIXES: };
// CHECK-FIXES-NEXT: private:
// CHECK-FIXES-NEXT: int hidden;
class Filter {
  // warning: 'Gain' is private
  struct Gain {
    __device__ void operator()(int) const {}
  };
  int hidden;

protected:
  // CHECK-FIXES: public:
  // CHECK-FIXES-NEXT: template <class T>
  // CHECK-FIXES: protected:
  template <class T>
  // warning: 'Bias' is protected
  struct Bias {
    __device__ void operator()(int) const {}
  };

public:
  void apply() {
    // note: passed to 'wrapper' here
    wrapper(Gain{});
    // note: passed to 'wrapper' here
    wrapper(Bias<int>{});
  }
};

// CHECK-FIXES: struct fill_type {
// warning: this type has no name
struct {
  __device__ void operator()(int) const {}
} fill;

void launch(int *out) {
  // note: passed to 'wrapper' here
  wrapper(fill);
  // CHECK-FIXES: wrapper([=] __host__ __device__(int i) { out[i] = i; });
  // warning: this lambda has no __device__ annotation
  // note: passed to 'wrapper' here
  wrapper([=](int i) { out[i] = i; });
  // CHECK-FIXES: wrapper([=] __device__(auto i) { out[i] = i; });
  // warning: this lambda has no __device__ annotation
  // note: passed to 'wrapper' here
  wrapper([=](auto i) { out[i] = i; });
}
