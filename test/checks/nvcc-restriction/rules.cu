// RUN: %check --partial

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void launch(const F &f) { kernel<<<1, 1>>>(f); }

#define TEST(Name)       \
  class Name {           \
    virtual void body(); \
  };                     \
  void Name::body()

// note: declared here
TEST(Suite) {
  // warning: nvcc does not allow an extended lambda in a private member function
  launch([] __device__(int) {});
}

class Solver {
  // CHECK-FIXES: public:
  // CHECK-FIXES-NEXT: void step() {
  // CHECK-FIXES: private:
  // note: declared here
  void step() {
    // warning: in a private member function
    launch([] __device__(int) {});
  }

public:
  // note: declared here
  Solver() {
    // warning: in a constructor
    launch([] __device__(int) {});
  }
  // note: declared here
  friend void poke(Solver) {
    // warning: in a friend function that is defined in its class
    launch([] __device__(int) {});
  }
};

// note: declared here
auto deduced() {
  // warning: in a function with a deduced return type
  launch([] __device__(int) {});
}

// note: declared here
template <class T, class = void>
void unnamed(T) {
  // warning: in a template with an unnamed parameter
  launch([] __device__(int) {});
}

template <class... T>
// note: declared here
void pack(T... terms) {
  // warning: to capture a parameter pack
  // note: in this lambda
  launch([=] __device__(int) { (void)(terms + ...); });
}

void captures(int *out, int n) {
  // note: declared here
  struct Local {
    int value;
  } local{};
  // warning: to capture a type that is local to a function
  // note: in this lambda
  launch([=] __device__(int i) { out[i] = local.value; });
  // warning: that is __host__ __device__ to have an init-capture
  // note: in this lambda
  launch([p = out] __host__ __device__(int i) { p[i] = 0; });
  // warning: that is both generic and __host__ __device__
  launch([] __host__ __device__(auto) {});
  // note: in this lambda
  launch([=] __device__(int i) {
    if constexpr (sizeof(int) == 4)
      // warning: to capture a variable first within 'if constexpr'
      i = n;
  });
  // warning: that is declared constexpr
  launch([] __device__(int) constexpr {});
  // note: declared here
  auto outer = [](auto) {
    // warning: inside a generic lambda
    launch([] __device__(int) {});
  };
}
