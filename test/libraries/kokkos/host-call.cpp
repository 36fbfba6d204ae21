// REQUIRES: kokkos
// RUN: %check -- %kokkos -I %own_inputs
#include "app_macros.h"
#include <cassert>
#include <cmath>
#include <cstdio>

APP_INLINE double halved(double X) { return X / 2; }
APP_HOST_DEVICE double same(double X) { return X; }

template <class T>
KOKKOS_INLINE_FUNCTION
    // A comment; and {braces}.
    auto
    squared(T X) -> decltype(T{} * X) {
  return X * X;
}

// note: declared here
double doubled(double X) { return 2 * X; }
// CHECK-FIXES: KOKKOS_FUNCTION double doubled(double X)

template <class T>
struct Spring {
  KOKKOS_FUNCTION explicit Spring(T K) : K(K) {}
  KOKKOS_FUNCTION T force(T X) const;
  // note: declared here
  T energy(T X) const { return K * X * X; }
  // CHECK-FIXES: KOKKOS_FUNCTION T energy(T X) const
  T K;
};
template <class T>
KOKKOS_FUNCTION T Spring<T>::force(T X) const { return K * X; }

double onHostOnly(double X);
#ifdef KOKKOS_ENABLE_CUDA
KOKKOS_FUNCTION double ported(double X) { return X; }
#else
KOKKOS_FUNCTION double ported(double X) { return onHostOnly(X); }
#endif

struct Product {
  using value_type = double;
  KOKKOS_FUNCTION void operator()(int I, double &Result) const { Result *= I; }
  KOKKOS_FUNCTION void init(double &Result) const { Result = 1; }
  // note: declared here
  void final(double &Result) const { Result /= 2; }
  // CHECK-FIXES: KOKKOS_FUNCTION void final(double &Result) const
  void init(const char *Name);
};

void run(Kokkos::View<double *> V) {
  double Result = 0;
  // warning: device code calls 'Product::final'
  Kokkos::parallel_reduce(4, Product(), Result);
  // note: in this lambda
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) {
    const auto Local = [&](double X) { return halved(X) + same(X); };
    assert(I >= 0);
    V(I) = ported(I);
    printf("%f", std::sqrt(V(I)) + fabs(V(I)) + std::abs(I));
    Kokkos::atomic_add(&V(0), Local(squared(elsewhere(negated(Spring<double>(1).force(I))))));
    // warning: device code calls 'doubled'
    V(I) = doubled(I);
    // warning: device code calls 'Spring::energy'
    V(I) = Spring<double>(1).energy(I); });
}

#define DEFINE_STEP(Name, By) \
  KOKKOS_FUNCTION int Name(int X) { return X + By; }
DEFINE_STEP(next, 1)
#undef DEFINE_STEP

void madeByAnUndefinedMacro(Kokkos::View<int *> V) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int I) { V(I) = next(I); });
}
