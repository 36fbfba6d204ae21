// RUN: %check -- %stand_ins
#include <matx.h>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void relay(const F &f) { kernel<<<1, 1>>>(f); }

struct Proxy {
  int *target;
  __device__ void operator=(int value) const { *target = value; }
};
struct Bits {
  int *words;
  __device__ int &operator[](int i) { return words[i]; }
  __device__ Proxy operator[](int i) const { return {words + i}; }
};
struct Rows {
  int **rows;
  mutable int hits;
  __device__ int *&operator[](int i) { return rows[i]; }
  __device__ int *operator[](int i) const { return rows[i]; }
};

template <class T>
void generic(T t, int *out) {
  relay([=] __device__(int i) { t(i) = out[i]++; });
}

void quiet(matx::tensor_t<float, 1> a, Bits bits, Rows rows, int *out) {
  relay([=] __device__(int i) {
    a(i) = 1;
    bits[i] = 1;
    rows[i][0] = rows.hits++;
    *out = out[i] = 1;
    auto copy = bits;
    copy.words = out;
  });
  relay([=] __device__(int i) mutable { out++[i] = 1; });
  generic(a, out);
}
