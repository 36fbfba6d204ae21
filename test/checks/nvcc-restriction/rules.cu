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

TEST(Suite) {
  // warning: nvcc does not allow an extended lambda in a private member function
  launch([] __device__(int) {});
}

class Solver {
  // CHECK-FIXES: public:
  // CHECK-FIXES-NEXT: void step() {
  // CHECK-FIXES: private:
  void step() {
    // warning: in a private member function
    launch([] __device__(int) {});
  }

public:
  Solver() {
    // warning: in a constructor
    launch([] __device__(int) {});
  }
  friend void poke(Solver) {
    // warning: in a friend function that is defined in its class
    launch([] __device__(int) {});
  }
};

auto deduced() {
  // warning: in a function with a deduced return type
  launch([] __device__(int) {});
}

template <class T, class = void>
void unnamed(T) {
  // warning: in a template with an unnamed parameter
  launch([] __device__(int) {});
}

template <class... T>
void pack(T... terms) {
  // warning: to capture a parameter pack
  launch([=] __device__(int) { (void)(terms + ...); });
}

void captures(int *out, int n) {
  struct Local {
    int value;
  } local{};
  // warning: to capture a type that is local to a function
  launch([=] __device__(int i) { out[i] = local.value; });
  // warning: that is __host__ __device__ to have an init-capture
  launch([p = out] __host__ __device__(int i) { p[i] = 0; });
  // warning: that is both generic and __host__ __device__
  launch([] __host__ __device__(auto) {});
  launch([=] __device__(int i) {
    if constexpr (sizeof(int) == 4)
      // warning: to capture a variable first within 'if constexpr'
      i = n;
  });
  // warning: that is declared constexpr
  launch([] __device__(int) constexpr {});
  auto outer = [](auto) {
    // warning: inside a generic lambda
    launch([] __device__(int) {});
  };
}
