// RUN: %check -- -std=c++20
#include <concepts>
#include <type_traits>

template <class F>
concept Weight = requires(F f) {
  { f(1) } -> std::same_as<float>;
};
template <class F>
concept Real = std::floating_point<std::invoke_result_t<F, int>>;

template <Weight F>
void weigh(F) {}
template <class F>
void sample(F)
  requires Real<F>
{}
void visit(std::invocable<int> auto) {}
void filter(std::predicate<int> auto) {}

void constrained() {
  // CHECK-FIXES: weigh([] __host__ __device__(int i)
  // warning: sees 'int' instead of 'float'
  weigh([] __device__(int i) { return 2.0f * i; });
  // CHECK-FIXES: sample([] __host__ __device__(int i)
  // warning: sees 'int' instead of 'double'
  sample([] __device__(int i) { return 2.0 * i; });
  visit([] __device__(int i) { return 2.0 * i; });
  filter([] __device__(int i) { return i > 0; });
}
