// RUN: %check
#include <type_traits>
#include <utility>

template <class F>
void byTrait(F) {
  // note: asked here
  std::invoke_result_t<F, int> *result = nullptr;
  (void)result;
}
template <class F>
// note: asked here
auto byDecltype(F f) -> decltype(f(0)) * { return nullptr; }
// note: asked here
template <class F, class R = typename std::result_of<F(int)>::type>
R *byDefault(F) { return nullptr; }
template <class F>
struct Buffer {
  using Value = decltype(std::declval<F>()(0));
  // note: asked here
  Value *data;
};
template <class F>
// note: asked here
int byMember(F) { return sizeof(*Buffer<F>{}.data); }
template <class T>
// note: asked here
struct Arity : Arity<decltype(&T::operator())> {};
template <class C, class R, class... A>
struct Arity<R (C::*)(A...) const> : std::integral_constant<int, sizeof...(A)> {};
template <class F>
// note: asked here
int bySignature(F) { return Arity<F>::value; }
template <class F>
// note: asked here
bool takesTwo(F) { return std::is_invocable<F, int, int>::value; }
template <class F>
// note: asked here
auto byConst(const F &f) -> decltype(f(0)) * { return nullptr; }

#define ON_DEVICE [=] __device__

void ask(int *counter, float scale) {
  // CHECK-FIXES: byTrait([] __host__ __device__(int i) { return sqrtf(i); });
  // warning: host code asks for this __device__ lambda's return type, and there nvcc sees 'int' instead of 'float'
  // note: or rewrite it as a functor at namespace scope
  // note: or state the return type 'float'
  // note: passed to 'byTrait' here
  byTrait([] __device__(int i) { return sqrtf(i); });
  // CHECK-FIXES: byDecltype([] __device__(int i) -> double { return 0.5 * threadIdx.x; });
  // warning: sees 'int' instead of 'double'
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'byDecltype' here
  byDecltype([] __device__(int i) { return 0.5 * threadIdx.x; });
  // CHECK-FIXES: byDefault([] __device__(auto i) -> long { return 2L * i; });
  // warning: sees 'int' instead of 'long'
  // note: passed to 'byDefault' here
  byDefault([] __device__(auto i) { return 2L * i; });
  // CHECK-FIXES: byMember([s = scale] __device__(int i) -> float { return s * i; });
  // warning: sees 'int' instead of 'float'
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'byMember' here
  byMember([s = scale] __device__(int i) { return s * i; });
  // CHECK-FIXES: byTrait([] __device__(int i) -> double { return __popc(i); });
  // warning: sees 'int' instead of 'double'
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'byTrait' here
  byTrait([] __device__(int i) -> decltype(i * 0.5) { return __popc(i); });
  // CHECK-FIXES: byTrait(ON_DEVICE(int i) -> float { return scale; });
  // warning: sees 'int' instead of 'float'
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'byTrait' here
  byTrait(ON_DEVICE(int i) { return scale; });
  // CHECK-FIXES: bySignature([] __host__ __device__(int) -> int { return 0; });
  // warning: asks for this __device__ lambda's signature
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'bySignature' here
  bySignature([] __device__(int) -> int { return 0; });
  // CHECK-FIXES: takesTwo([] __host__ __device__(int) {});
  // warning: asks whether this __device__ lambda can be called
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'takesTwo' here
  takesTwo([] __device__(int) {});
  // CHECK-FIXES: byConst(::cuda::proclaim_return_type<int>([=] __device__(int i) -> int { return atomicAdd(counter, i); }));
  // warning: nvcc cannot call it as const
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'byConst' here
  byConst([=] __device__(int i) -> int { return atomicAdd(counter, i); });
}

template <class T>
void inTemplate(T step) {
  // CHECK-FIXES: byTrait([=] __device__(int i) -> decltype(step * std::declval<int &>() * threadIdx.x)
  // warning: sees 'int' instead of
  // note: passed to 'byTrait' here
  byTrait([=] __device__(int i) { return step * i * threadIdx.x; });
  // CHECK-FIXES: byTrait([=] __device__(int) -> T {
  // warning: sees 'int' instead of
  // note: or rewrite it as a functor at namespace scope
  // note: passed to 'byTrait' here
  byTrait([=] __device__(int) { __syncthreads(); return step; });
}
template void inTemplate(float);
template void inTemplate(double);

struct Lane {
  // CHECK-FIXES: __device__ unsigned int operator()(int) const
  // warning: this __device__ operator's return type, and there nvcc sees 'void' instead of 'unsigned int'
  __device__ auto operator()(int) const { return threadIdx.x; }
};
// note: asked here
using LaneResult = std::invoke_result_t<Lane, int>;
