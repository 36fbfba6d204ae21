// Comments are not code, whatever they end with.
// RUN: %check -- %stand_ins
#include <launch.h>

struct Step {};

// clang-format off
// CHECK-FIXES: struct advance_Step {
// CHECK-FIXES: static advance_Step twice()
// CHECK-FIXES: advance_Step step{2};
// CHECK-FIXES: [{{\[}}nodiscard]] // The count; never 0.
// CHECK-FIXES-NEXT: int advance() {
[[nodiscard]] // The count; never 0.
int advance() {
  // warning: 'Step' is local to a function
  struct Step {
    int size;
    __device__ void operator()(int) const {}
    static Step twice() {
      // A sentence ends like the access to a member.
      Step step{2};
      return step;
    }
  } /* Step */;
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Step::twice());
  return 1;
}

// CHECK-FIXES: } /* Gain */;
// CHECK-FIXES-NEXT: private:
class Filter {
  // warning: 'Gain' is private
  struct Gain {
    __device__ void operator()(int) const {}
  } /* Gain */;

public:
  // note: reaches a kernel through 'vendor::on_device' here
  void run() { vendor::on_device(Gain{}); }
};
