// RUN: %check -- %stand_ins
#include <cstdio>
#include <launch.h>

template <class T>
__global__ void take(T) {}

// CHECK-FIXES: namespace {
// CHECK-FIXES-NEXT: using Index = int;
// CHECK-FIXES-NEXT: struct Cell {
// CHECK-FIXES: constexpr Index offset = 3;
// CHECK-FIXES-NEXT: // Fills each cell.
// CHECK-FIXES-NEXT: struct Fill {
// CHECK-FIXES: }; // the functor
// CHECK-FIXES-NEXT: } // namespace
// CHECK-FIXES: /// Carries what it uses.
// CHECK-FIXES-NEXT: void carries(int *out) {
// CHECK-FIXES-NEXT: vendor::on_device
/// Carries what it uses.
void carries(int *out) {
  using Index = int;
  constexpr Index offset = 3;
  struct Cell {
    int value;
  };
  // Fills each cell.
  // warning: 'Fill' is local to a function
  struct Fill {
    int *out;
    __device__ void operator()(Index i) const { out[i] = Cell{i + offset}.value; }
  }; // the functor
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Fill{out});
}

// CHECK-FIXES: struct clashes_Fill {
// CHECK-FIXES-NEXT: __host__ __device__ clashes_Fill(int)
// CHECK-FIXES: using Fill = clashes_Fill;
void clashes() {
  // warning: 'Fill' is local to a function
  struct Fill {
    __host__ __device__ Fill(int) {}
    __device__ void operator()(int) const {}
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Fill(1));
}

// CHECK-FIXES: template <class T>
// CHECK-FIXES-NEXT: using scale_Pointer = T *;
// CHECK-FIXES-NEXT: template <class T, int N>
// CHECK-FIXES-NEXT: struct scale_Scale {
// CHECK-FIXES-NEXT: scale_Pointer<T> data;
// CHECK-FIXES: using Scale = scale_Scale<T, N>;
template <class T, class Unused, int N>
void scale(T *data) {
  typedef T *Pointer;
  // warning: 'Scale' is local to a function
  struct Scale {
    Pointer data;
    __device__ void operator()(int i) const { data[i] *= N; }
  };
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(Scale{data});
}
template void scale<float, void, 2>(float *);
template void scale<int, void, 3>(int *);

// CHECK-FIXES: struct Solver_step_Step {
// CHECK-FIXES-NEXT: Solver_step_Real<T> dt;
// CHECK-FIXES: struct Solver {
template <class T>
struct Solver {
  using Real = T;
  void step() {
    // warning: 'Step' is local to a function
    struct Step {
      Real dt;
      __device__ void operator()(int) const {}
    };
    // note: reaches a kernel through 'vendor::on_device' here
    vendor::on_device(Step{1});
  }
};
template struct Solver<double>;

namespace mesh {
__host__ __device__ inline int twice(int i) { return 2 * i; }
void refine(int *);
} // namespace mesh

// CHECK-FIXES: __host__ __device__ void operator()(int i) const { out[i] = mesh::twice(i); }
// CHECK-FIXES: void mesh::refine(int *out) {
// CHECK-FIXES-NEXT: Refine refine{out};
void mesh::refine(int *out) {
  // warning: 'Refine' is local to a function
  struct Refine {
    int *out;
    void operator()(int i) const { out[i] = twice(i); }
  } refine{out};
  // note: reaches a kernel through 'vendor::on_device' here
  vendor::on_device(refine);
}

// CHECK-FIXES: enum class Mode
// CHECK-FIXES: struct together_Type {
// CHECK-FIXES: [{{\[}}nodiscard]]
// CHECK-FIXES-NEXT: int together() {
// CHECK-FIXES-NEXT: together_Type settings
[[nodiscard]]
int together() {
  // warning: 'Mode' is local to a function
  enum class Mode { Fast };
  // warning: this type is local to a function
  struct {
    Mode mode;
  } settings{Mode::Fast};
  // note: given to the kernel 'take' here
  take<<<1, 1>>>(Mode::Fast);
  // note: given to the kernel 'take' here
  take<<<1, 1>>>(&settings);
  return 0;
}

// CHECK-FIXES: struct Tag {};
// CHECK-FIXES: void byAddress() {
void byAddress() {
  // warning: 'Tag' is local to a function
  struct Tag {};
  // note: given to the kernel 'take' here
  cudaLaunchKernel((void *)take<Tag *>, 1, 1, nullptr, 0, nullptr);
}
