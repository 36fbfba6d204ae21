// REQUIRES: sycl
// RUN: %check --compiler icpx --partial -- %sycl
#include <sycl/sycl.hpp>

const sycl::range<1> Four(4);

struct Solver {
  float scale;
  void run(sycl::queue &q, float *p) {
    // warning: [gpu-lambda-this-capture]
    // note: 'this' is captured by this lambda
    // note: or capture a copy of the whole object
    q.parallel_for(Four, [this, p](sycl::id<1> i) { p[i] = scale; });
    // CHECK-FIXES: [local_scale, p]
  }
};

void freed(sycl::queue &q) {
  // note: allocated by 'malloc_device' here
  float *p = sycl::malloc_device<float>(4, q);
  // note: freed by 'sycl::free' here
  sycl::free(p, q);
  // warning: 'p' is used after its memory was freed [gpu-lambda-dangling-memory]
  q.parallel_for(Four, [=](sycl::id<1> i) { p[i] = 1; });
}

void calls(sycl::queue &q, const float *host, int n) {
  // note: allocated by 'malloc_device' here
  float *p = sycl::malloc_device<float>(n, q);
  // warning: is given the number of elements of 'p', but it takes bytes
  q.memcpy(p, host, n).wait();
  // CHECK-FIXES: q.memcpy(p, host, n * sizeof(*p)).wait();
  // warning: 'free' cannot free 'p', which is from 'malloc_device'; use 'sycl::free'
  free(p);
}

float noWait(sycl::queue &q, const float *device) {
  float *shared = sycl::malloc_shared<float>(4, q), host[4];
  // note: this writes it, and is not waited for
  q.parallel_for(Four, [=](sycl::id<1> i) { shared[i] = 1; });
  // warning: the host reads 'shared' while the device may still be writing it
  const float first = shared[0];
  // note: this writes it, and is not waited for
  q.memcpy(host, device, sizeof host);
  // warning: the host reads 'host' while the device may still be writing it
  return first + host[0];
}

float waits(sycl::queue &q, const float *device) {
  float *shared = sycl::malloc_shared<float>(4, q), host[4];
  q.parallel_for(Four, [=](sycl::id<1> i) { shared[i] = 1; }).wait();
  const float first = shared[0];
  q.memcpy(host, device, sizeof host);
  q.wait();
  return first + host[0];
}

void race(sycl::queue &q, float *sum) {
  // warning: use 'sycl::reduction', or 'sycl::atomic_ref' [gpu-lambda-reduction-race]
  // note: reaches a kernel through 'sycl::queue::parallel_for' here
  q.parallel_for(Four, [=](sycl::id<1>) { *sum += 1; });
  q.single_task([=] { *sum += 1; });
}
