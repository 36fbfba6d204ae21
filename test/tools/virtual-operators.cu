// Our own annotations on operators must not keep them from overriding.
// RUN: %check
struct Callback {
  virtual void operator()(int) const = 0;
};
template <class T>
struct Signal {
  struct Slot : Callback {
    void operator()(int) const override {}
  } slot;
};

template <class T>
struct Curve {
  virtual T operator()(T x) const { return x; }
  virtual T operator[](int) const = 0;
};
template <class T>
struct Line : Curve<T> {
  T operator[](int) const { return 0; }
};
struct Flat : Curve<int> {
  int operator()(int) const override { return 0; }
  int operator[](int) const override { return 0; }
};

struct Shape {
  __device__ virtual float operator()(float) const = 0;
};
template <class T>
struct Ball : Shape {
  __device__ float operator()(float) const override { return 0; }
};

Signal<int> changed;
Line<float> line;
Flat flat;
__global__ void measure(float *out) { *out = Ball<int>()(1); }
