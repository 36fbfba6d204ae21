// RUN: %check

template <class F>
// note: 'f' is called here
__global__ void kernel(F f) { f(0); }
template <class F>
// note: launched here
void launch(const F &f) { kernel<<<1, 1>>>(f); }

#define FOR_EACH(i) [=] __device__(int i)

struct Base {
  int *cells;
};
struct Field : Base {
  int offset;
  // note: read here
  __device__ int shifted(int i) const { return offset + i; }

  // CHECK-FIXES: auto local_cells = this->cells;
  // CHECK-FIXES-NEXT: auto local_offset = this->offset;
  // CHECK-FIXES: launch([=] __device__(int i) { local_cells[i] = local_offset; });
  void inherited() {
    // warning: the device reads this member through the captured 'this'
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    launch([=] __device__(int i) { cells[i] = this->offset; });
  }
  // CHECK-FIXES: launch([out, local_offset] __device__(int i) { out[i] = local_offset; });
  void named(int *out) {
    // warning: through the captured 'this'
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    launch([out, this] __device__(int i) { out[i] = offset; });
  }
  // CHECK-FIXES: launch(FOR_EACH(i) { out[i] = local_offset; });
  void byMacro(int *out) {
    // warning: through the captured 'this'
    // note: 'this' is captured by this lambda
    launch(FOR_EACH(i) { out[i] = offset; });
  }
  // CHECK-FIXES: launch([=, *this] __device__(int i) { out[i] = shifted(i); });
  void calls(int *out) {
    // warning: through the captured 'this'
    // note: 'this' is captured by this lambda
    launch([=] __device__(int i) { out[i] = shifted(i); });
  }
  // CHECK-FIXES: auto helper = [=] __device__(int i) { return local_offset + i; };
  void throughHelper(int *out) {
    // warning: through the captured 'this'
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    auto helper = [=] __device__(int i) { return offset + i; };
    // note: 'helper' is called here
    launch([=] __device__(int i) { out[i] = helper(i); });
  }
};
