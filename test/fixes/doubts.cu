// A fix that may change the meaning is on a note, so --fix leaves this file alone.
// RUN: %check -- %stand_ins -DNDEBUG
#include <cassert>
#include <launch.h>

struct Solver {
  float scale;
  float *out;
  int size;
  void rescale() { scale *= 2; }

  void changedLater() {
    // warning: the captured 'this'
    // note: check it: 'scale' may change before the launch
    // note: 'this' is captured by this lambda
    // note: apply the fix, but check it: 'scale' may change before the launch
    auto body = [=] __device__(int i) { out[i] = scale; };
    scale = 4;
    // note: launched here
    vendor::on_device(body);
  }
  void changedByCall() {
    // warning: the captured 'this'
    // note: check it: 'scale' may change before the launch
    // note: 'this' is captured by this lambda
    // note: apply the fix, but check it: 'scale' may change before the launch
    auto body = [=] __device__(int i) { out[i] = scale; };
    rescale();
    // note: launched here
    vendor::on_device(body);
  }
  void disabledAssert() {
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object, but check it
    vendor::on_device([this] __device__(int i) {
      assert(i < size);
      // warning: the captured 'this'
      // note: apply the fix, but check it: code that this build skips uses 'size'
      out[i] = 1;
    });
  }
  void afterPragma() {
#pragma omp critical
    // warning: the captured 'this'
    // note: 'this' is captured by this lambda
    // note: apply the fix, but check it: it comes between a pragma and its statement
    // note: or capture a copy of the whole object
    vendor::on_device([=] __device__(int i) { out[i] = 1; });
  }
};
void solve(float *out) {
  // note: 'solver' is declared here, on the host's stack
  Solver solver{1, out, 8};
  // note: 'Solver::changedLater' is called here
  solver.changedLater();
  // note: 'Solver::changedByCall' is called here
  solver.changedByCall();
  // note: 'Solver::disabledAssert' is called here
  solver.disabledAssert();
  // note: 'Solver::afterPragma' is called here
  solver.afterPragma();
}

void largeCopy(float *out) {
  float table[16384] = {};
  // warning: by reference
  // note: check it: the copy may be too large for a kernel's parameters
  // note: 'out' is captured here
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device([&] __device__(int i) { out[i] = table[i]; });
}

int writtenThroughAlias() {
  int total = 0;
  // warning: by reference
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device([&sum = total] __device__(int) mutable { sum += 1; });
  return total;
}

void packed() {
#pragma pack(push, 1)
  // warning: 'Record'
  // note: apply the fix, but check it: it moves code away from a pragma
  struct Record {
    char tag;
    int value;
    __device__ void operator()(int) const {}
  };
#pragma pack(pop)
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Record{});
}

void inactiveBranch(float *out) {
  constexpr float gain = 2;
  // warning: 'Scale'
  // note: apply the fix, but check it: code that this build skips uses 'gain'
  struct Scale {
    float *out;
    __device__ void operator()(int i) const {
#ifdef AMPLIFIED
      out[i] *= gain;
#endif
    }
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Scale{out});
}

struct Length {
  float value;
};
namespace arithmetic {
__device__ inline float operator*(Length a, Length b) { return a.value * b.value; }
} // namespace arithmetic
void foundByDirective(float *out) {
  using namespace arithmetic;
  // warning: 'Area'
  // note: apply the fix, but check it: it moves 'operator*' out of the scope that may find it
  struct Area {
    float *out;
    __device__ void operator()(int i) const { out[i] = Length{1} * Length{2}; }
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Area{out});
}
