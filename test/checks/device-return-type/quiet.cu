// RUN: %check
#include <type_traits>
#include <utility>

template <class F>
__global__ void asksOnDevice(F f) {
  std::invoke_result_t<F, int> a = f(0);
  decltype(f(0)) b = a;
  (void)b;
}
template <class F>
struct Adaptor {
  using Result = std::invoke_result_t<F, int>;
  F f;
  __device__ auto call(int i) -> Result { return f(i); }
};
template <class A>
__global__ void adapt(A a) { a.call(0); }

template <class F, class = std::enable_if_t<std::is_invocable_v<F, int>>>
auto launch(F f) -> decltype(f(0), void()) {
  static_assert(std::is_invocable<F, int>::value);
  asksOnDevice<<<1, 1>>>(f);
  adapt<<<1, 1>>>(Adaptor<F>{f});
}

template <class F>
int ask(F) { return sizeof(std::invoke_result_t<F, int>); }

struct Stated {
  __device__ double operator()(int) const { return 0; }
};

void quiet(float x) {
  launch([] __device__(int i) { return 0.5 * i; });
  ask([] __host__ __device__(int i) { return 0.5 * i; });
  ask([=] __device__(int i) -> double { return x * i; });
  ask([=] __device__(int i) -> decltype(x * 2) { return x * i; });
  ask([] __device__(int i) -> auto { return 0.5 * i; });
  ask([] __device__(int i) { return i; });
  ask(Stated{});
  auto kept = [=] __device__(int i) -> double { return x * i; };
  static_assert(std::is_same_v<decltype(kept(1)), double>);
}
