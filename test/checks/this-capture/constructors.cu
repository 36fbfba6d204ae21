// RUN: %check -- %stand_ins
#include <launch.h>
#include <new>

struct Filled {
  Filled(int *out) : out(out) { fill(); }
  void fill() {
    // warning: reads this member through the captured 'this'
    vendor::on_device([=] __device__(int i) { out[i] = 0; });
    // CHECK-FIXES: auto local_out = this->out;
  }
  int *out;
};
struct Derived : Filled {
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
  Derived on_stack(out);
  new (managed) Managed(out);
}
