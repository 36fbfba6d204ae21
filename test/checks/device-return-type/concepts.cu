// RUN: %check -- -std=c++20
#include <concepts>
#include <type_traits>

template <class F>
concept Weight = requires(F f) {
  // note: asked here
  { f(1) } -> std::same_as<float>;
};
template <class F>
// note: asked here
concept Real = std::floating_point<std::invoke_result_t<F, int>>;

// note: asked here
template <Weight F>
void weigh(F) {}
template <class F>
void sample(F)
    // note: asked here
  requires Real<F>
{}
void visit(std::invocable<int> auto) {}
void filter(std::predicate<int> auto) {}

void constrained() {
  // CHECK-FIXES: weigh([] __host__ __device__(int i)
  // warning: sees 'int' instead of 'float'
  // note: or rewrite it as a functor at namespace scope
  // note: or state the return type 'float'
  // note: passed to 'weigh' here
  weigh([] __device__(int i) { return 2.0f * i; });
  // CHECK-FIXES: sample([] __host__ __device__(int i)
  // warning: sees 'int' instead of 'double'
  // note: or rewrite it as a functor at namespace scope
  // note: or state the return type 'double'
  // note: passed to 'sample' here
  sample([] __device__(int i) { return 2.0 * i; });
  visit([] __device__(int i) { return 2.0 * i; });
  filter([] __device__(int i) { return i > 0; });
}
