// Where icpx is installed, the fixed program runs and sees its properties.
// REQUIRES: sycl
// RUN: %check --compiler icpx -- %sycl -I %own_inputs
// RUN: %if icpx %{ icpx -fsycl -Werror=deprecated-declarations -I %own_inputs %t/properties-fixes.cpp -o %t/fixed && %t/fixed %}
#include "probe.h"

// CHECK-FIXES: class kernel_with_properties : PropertyList {
// CHECK-FIXES-NOT: class kernel_with_properties
void onQueue(sycl::queue &Q, int *Out) {
  sx::properties Four{sx::sub_group_size<4>};
  // warning: passing properties as an argument
  Q.parallel_for(Grid, Four, [=](sycl::nd_item<1> It) { record(Out, It); });
  // CHECK-FIXES: Q.parallel_for(Grid, kernel_with_properties([=](sycl::nd_item<1> It) { record(Out, It); }, Four));
}

template <int Size>
void onHandler(sycl::queue &Q, int *Out) {
  Q.submit([&](sycl::handler &H) {
    sycl::local_accessor<int> Scratch(32, H);
    const auto Kernel = [=](auto It) {
      Scratch[It.get_local_id(0)] = 0;
      record(Out, It);
    };
    // warning: passing properties as an argument
    H.parallel_for(Grid, sx::properties{sx::sub_group_size<Size>}, Kernel);
    // CHECK-FIXES: H.parallel_for(Grid, kernel_with_properties(Kernel, sx::properties{sx::sub_group_size<Size>}));
  });
}

void otherShapes(sycl::queue &Q, int *Out) {
  sx::properties Four{sx::sub_group_size<4>};
  // warning: passing properties as an argument
  Q.single_task<class Named>(Four, [=] { *Out = 1; }).wait();
  // CHECK-FIXES: Q.single_task<class Named>(kernel_with_properties([=] { *Out = 1; }, Four))
  // warning: passing properties as an argument
  Q.parallel_for(sycl::range<1>(1), Four, [=](int I) { Out[I] += 1; }).wait();
  Q.submit([&](sycl::handler &H) {
    // warning: passing properties as an argument
    H.single_task(Four, [=](sycl::kernel_handler) { *Out += 2; });
  });
}

struct NotConst {
  int *Out;
  void operator()(sycl::nd_item<1> It) const { record(Out, It); }
  // warning: this 'get' is not const, so the launch does not compile
  auto get(sx::properties_tag) { return sx::properties{sx::sub_group_size<4>}; }
  // CHECK-FIXES: auto get(sx::properties_tag) const {
};

template <int Size>
class Private {
  int *Out;
  // warning: this 'get' is not const and is not public
  auto get(sx::properties_tag) { return sx::properties{sx::sub_group_size<Size>}; }
  // CHECK-FIXES: public:
  // CHECK-FIXES-NEXT: auto get(sx::properties_tag) const {
  // CHECK-FIXES-NEXT: private:

public:
  explicit Private(int *Out) : Out(Out) {}
  void operator()(sycl::nd_item<1> It) const { record(Out, It); }
};

struct ByReference {
  int *Out;
  void operator()(sycl::nd_item<1> It) const { record(Out, It); }
  // warning: takes the tag by non-const reference
  auto get(sx::properties_tag &) const { return sx::properties{sx::sub_group_size<4>}; }
  // CHECK-FIXES: auto get(sx::properties_tag) const {
};

struct properties_tag {};
template <int Size>
struct WrongTag {
  int *Out;
  void operator()(sycl::nd_item<1> It) const { record(Out, It); }
  // warning: does not take SYCL's properties_tag
  auto get(properties_tag) const { return sx::properties{sx::sub_group_size<Size>}; }
  // CHECK-FIXES: auto get(sycl::ext::oneapi::experimental::properties_tag) const {
};

struct Probe {
  int *Out;
  void operator()(sycl::nd_item<1> It) const { record(Out, It); }
  // note: these properties are lost
  auto get(sx::properties_tag) const { return sx::properties{sx::sub_group_size<4>}; }
};

template <class Inner>
// note: the wrapper is defined here
class Bounded {
public:
  explicit Bounded(Inner Body) : Body(Body) {}
  template <class Item>
  void operator()(Item It) const {
    if (It.get_global_id(0) < 50)
      Body(It);
  }

private:
  Inner Body;
  // CHECK-FIXES: Inner Body;
  // CHECK-FIXES-NEXT: public:
  // CHECK-FIXES-NEXT: template <class WrappedKernel = Inner>
};

struct Once {
  Probe Body;
  void operator()(sycl::nd_item<1> It) const { Body(It); }
  // CHECK-FIXES: return this->Body.get(sycl::ext::oneapi::experimental::properties_tag{});
};

// note: the wrapper is defined here
struct Twice {
  Once Body;
  void operator()(sycl::nd_item<1> It) const { Body(It), Body(It); }
  // CHECK-FIXES: return this->Body.get(sycl::ext::oneapi::experimental::properties_tag{});
};

template <class Kernel>
// note: launched here
void launch(sycl::queue &Q, int *Out) { Q.parallel_for(Grid, Kernel{Out}); }

void wrapped(sycl::queue &Q, int *Out) {
  // This instance has nothing to forward, and must go on compiling.
  Q.parallel_for(Grid, Bounded([](sycl::nd_item<1>) {}));
  // warning: 'Bounded' calls a kernel that has properties
  // note: reaches a kernel through 'sycl::queue::parallel_for' here
  Q.parallel_for(Grid, Bounded(Probe{Out}));
}

void wrappedTwice(sycl::queue &Q, int *Out) {
  // warning: 'Twice' calls a kernel that has properties
  // note: reaches a kernel through 'sycl::ext::oneapi::experimental::nd_launch' here
  sx::nd_launch(Q, Grid, Twice{{{Out}}});
}

void inLambda(sycl::queue &Q, int *Out) {
  const Probe Inner{Out};
  // warning: this lambda calls a kernel that has properties
  // note: reaches a kernel through 'sycl::queue::parallel_for' here
  Q.parallel_for(Grid, [=](sycl::nd_item<1> It) { Inner(It); });
  // CHECK-FIXES: kernel_with_properties([=](sycl::nd_item<1> It) { Inner(It); }, Inner.get(
}

int main() {
  return countLost(onQueue, onHandler<4>, otherShapes, launch<NotConst>, launch<Private<4>>,
                   launch<ByReference>, launch<WrongTag<4>>, wrapped, wrappedTwice, inLambda);
}
