// The checks that are written for CUDA, on SYCL's launches.
// REQUIRES: sycl
// RUN: %check --compiler icpx --partial -- %sycl
#include <sycl/sycl.hpp>
#include <vector>

struct Filler {
  int Value = 5;
  void run(sycl::queue &Q, int *Out) const {
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    Q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> I) { Out[I] = Value; });
    // CHECK-FIXES: Out[I] = local_Value;
    Q.submit([&](sycl::handler &H) { H.host_task([this, Out] { *Out = Value; }); });
  }
};

int plain(int X) { return X; }

void captures(sycl::queue &Q, int *Out, int Value) {
  // note: the memory belongs to this 'std::vector'
  std::vector<int> Table(4);
  const int *Data = Table.data();
  Q.submit([&](sycl::handler &H) {
    // warning: [gpu-lambda-ref-capture]
    // note: 'Out' is captured here
    // note: reaches a kernel through 'sycl::handler::parallel_for' here
    H.parallel_for(sycl::range<1>(4), [&](sycl::id<1> I) { Out[I] = Value; });
  });
  // warning: [gpu-lambda-host-pointer]
  Q.single_task([=] { *Out = Data[0]; });
  // warning: [gpu-lambda-host-state-capture]
  Q.single_task([=] { *Out = Table[0]; });
  // warning: [gpu-lambda-const-capture]
  // note: 'sycl::queue::single_task' calls the lambda as const
  Q.single_task([=]() mutable { *Out = ++Value; });
}

void right(sycl::queue &Q, sycl::buffer<int> &Buffer, int *Out) {
  struct Local {
    int *Out;
    void operator()() const { *Out = plain(1); }
  };
  Q.single_task(Local{Out});
  Q.submit([&](sycl::handler &H) {
    sycl::accessor Data(Buffer, H);
    H.parallel_for_work_group(sycl::range<1>(2), sycl::range<1>(2), [=](sycl::group<1> Group) {
      int Base = 1;
      Group.parallel_for_work_item([&](sycl::h_item<1> It) { Data[It.get_global_id()] = Base; });
    });
  });
}

void workGroups(sycl::handler &H) {
  // note: 'OnStack' is declared here, on the host's stack
  int OnStack[2] = {};
  int *Out = OnStack;
  // warning: [gpu-lambda-host-pointer]
  H.parallel_for_work_group(sycl::range<1>(2), [=](sycl::group<1>) { *Out = 1; });
}
