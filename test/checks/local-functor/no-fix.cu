// RUN: %check -- %stand_ins
#include <launch.h>

int hostOnly(int);

#define DEFINE_FUNCTOR(Name)                 \
  struct Name {                              \
    __device__ void operator()(int) const {} \
  }

void unsafe(int *out, int n) {
  // warning: 'FromMacro' is local
  DEFINE_FUNCTOR(FromMacro);
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(FromMacro{});

  // warning: 'UsesLocal' is local
  struct UsesLocal {
    decltype(n) size;
    __device__ void operator()(int) const {}
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(UsesLocal{});

  // warning: 'CallsHost' is local
  struct CallsHost {
    void operator()(int i) const { hostOnly(i); }
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(CallsHost{});

  // warning: no __device__ annotation
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device([&](int i) { out[i] = n; });

#define STRIDE 4
  // warning: 'UsesMacro' is local
  struct UsesMacro {
    __device__ int operator()(int) const { return STRIDE; }
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(UsesMacro{});
}

class Owner {
  int secret;

public:
  void run() {
    // warning: 'Peeks' is local
    struct Peeks {
      Owner *owner;
      __device__ int operator()(int) const { return owner->secret; }
    };
    // note: reaches a kernel through 'vendor::on_device' here
    vendor::on_device(Peeks{nullptr});
  }
};
