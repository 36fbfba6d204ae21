// RUN: %check -- -std=c++20
template <class F>
__global__ void kernel(F f) { f(); }
template <class F>
void launch(F f) { kernel<<<1, 1>>>(f); }

// note: declared here
template <class T, class>
struct Unnamed {
  void inside() {
    // warning: in a template with an unnamed parameter
    launch([] __device__ {});
  }
  void outside();
};
template <class T, class U>
void Unnamed<T, U>::outside() {
  launch([] __device__ {});
}
template struct Unnamed<int, int>;

template <class... All>
void pack(All... all) {
  // warning: to have an init-capture that is a pack
  // note: in this lambda
  launch([... copies = all] __device__ { (void)(copies + ...); });
}
template void pack(int);

struct Fixed {
  const int value = 1;
};

void captures(int x) {
  int array[2] = {1, 2};
  // note: declared here
  Fixed fixed[2];
  // warning: to have an init-capture with braces
  // note: in this lambda
  launch([copy{x}] __device__ { (void)copy; });
  // warning: to have an init-capture of an array
  // note: in this lambda
  launch([first = array] __device__ {});
  // warning: to capture an array whose elements cannot be assigned
  // note: in this lambda
  launch([=] __device__ { (void)fixed[0].value; });
  // warning: that is declared constexpr
  launch([] __device__() mutable constexpr {});
  launch([copy(x), first = &array[0]] __device__ { (void)copy; });
}

void constants() {
  constexpr int size = 2;
  // note: in this lambda
  launch([=] __device__ {
    if constexpr (size > 0) {
      // warning: to capture a variable first within 'if constexpr'
      int copy = size;
    }
  });
  launch([=] __device__ {
    int before = size;
    if constexpr (true) {
      int copy = size;
    }
  });
  launch([=] __device__ {
    if constexpr (true) {
      int array[size];
    }
  });
  launch([] __device__ {
    if constexpr (true) {
      int copy = size;
    }
  });
}
