// RUN: %check -- %stand_ins -DMATX_CONST_READS
#include <matx.h>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void relay(const F &f) { kernel<<<1, 1>>>(f); }

struct Point {
  float x;
};
struct Points {
  Point *data;
  __device__ Point &operator[](int i) { return data[i]; }
  // note: this const overload is chosen
  __device__ Point operator[](int i) const { return data[i]; }
  // note: this overload needs an object that is not const
  __device__ float &x(int i) { return data[i].x; }
};
struct Fields {
  matx::tensor_t<float, 1> mass;
};

void writes(matx::tensor_t<float, 1> a, Points points, Fields fields) {
  // CHECK-FIXES: relay([=] __device__(int i) mutable { a(i) = 1; });
  // warning: 'a' is captured by value and so is const here: this write does not compile; make the lambda 'mutable'
  // note: captured by this lambda
  relay([=] __device__(int i) { a(i) = 1; });
  // CHECK-FIXES: relay([a] __device__(int i) mutable -> void {
  // note: captured by this lambda
  relay([a] __device__(int i) -> void {
    // warning: 'a' is captured by value
    a(i) += 1;
    // note: 'a' is written here too
    ++a(i);
    // note: 'a' is written here too
    a(i)--;
  });
  // CHECK-FIXES: relay([=] __device__(auto i) mutable { a(i) *= 2; });
  // warning: 'a' is captured by value
  // note: captured by this lambda
  relay([=] __device__(auto i) { a(i) *= 2; });
  // CHECK-FIXES: relay([=] __device__(int i) mutable { points[i] = Point{1}; });
  // warning: this write goes to a temporary and is lost
  // note: captured by this lambda
  relay([=] __device__(int i) { points[i] = Point{1}; });
  // CHECK-FIXES: relay([=] __device__(int i) mutable { points[i].x = 1; });
  // warning: 'points' is captured by value
  // note: captured by this lambda
  relay([=] __device__(int i) { points[i].x = 1; });
  // CHECK-FIXES: relay([=] __device__(int i) mutable { points.x(i) = 1; });
  // warning: 'points' is captured by value
  // note: captured by this lambda
  relay([=] __device__(int i) { points.x(i) = 1; });
  // CHECK-FIXES: auto body = [=] __device__(int i) mutable { fields.mass(i) = 1; };
  // warning: 'fields' is captured by value
  // note: captured by this lambda
  auto body = [=] __device__(int i) { fields.mass(i) = 1; };
  relay(body);
}

template <class T>
void fill(matx::tensor_t<T, 1> &given) {
  auto local = given;
  // CHECK-FIXES: relay([=] __device__(int i) mutable { given(i) = 1; });
  // warning: 'given' is captured by value
  // note: captured by this lambda
  relay([=] __device__(int i) { given(i) = 1; });
  // CHECK-FIXES: relay([=] __device__(int i) mutable { local(i) = 1; });
  // warning: 'local' is captured by value
  // note: captured by this lambda
  relay([=] __device__(int i) { local(i) = 1; });
}
template void fill(matx::tensor_t<int, 1> &);
