// RUN: %check -- %stand_ins
#include <launch.h>
#include <new>

struct Filled {
  // note: 'Filled::fill' is called here
  Filled(int *out) : out(out) { fill(); }
  void fill() {
    // warning: reads this member through the captured 'this'
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    vendor::on_device([=] __device__(int i) { out[i] = 0; });
    // CHECK-FIXES: auto local_out = this->out;
  }
  int *out;
};
struct Derived : Filled {
  // note: 'Filled' is called here
  Derived(int *out) : Filled(out) {}
};

struct Managed {
  Managed(int *out) : out(out) { fill(); }
  void fill() {
    vendor::on_device([=] __device__(int i) { out[i] = 0; });
  }
  int *out;
};

void make(int *out, void *managed) {
  // note: 'on_stack' is declared here, on the host's stack
  Derived on_stack(out);
  new (managed) Managed(out);
}
