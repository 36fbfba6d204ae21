// Projects built with nvcc have these declarations, and their code is analysed.
// RUN: %check -- -I %S/Inputs
#include "library-array.h"
#include <algorithm>

#ifdef __CUDA_ARCH__
#define ON_DEVICE __host__ __device__
#else
#define ON_DEVICE
#endif
#define UNROLL #pragma unroll
#define BOTH inline ON_DEVICE

#ifdef __CUDA_ARCH__
#define CALLABLE __device__
#endif
#include "default-annotation.h"
#define MIXER(Bits) \
  CALLABLE inline int mix##Bits(int x) { return x ^ Bits; }
MIXER(32)

namespace app {

enum Phase { Cold,
             Warm };
template <Phase P>
struct Next {
  static const Phase after = Phase(P + 1), before = Phase(P - 1);
};
static_assert(Next<Warm>::after == 2 && Next<Cold>::before != Cold);

int finish(bool early) {
  if (early)
    return;
  return 0;
}

#ifdef __CUDA_ARCH__
using ::min;
#else
using std::min;
#endif

template <class T>
struct Traits {
  static BOTH T one() { return 1; }
};
template <class T>
__host__ __device__ T half(T x);
template <>
__device__ int half(int x) { return x >> 1; }
template <int Backend>
void add(int *to);
template <>
__device__ void add<1>(int *to) { atomicAdd(to, 1); }
template <>
void add<0>(int *to) { ++*to; }
template <int Backend>
__host__ __device__ void addTwice(int *to) {
  add<Backend>(to);
  add<Backend>(to);
}
__global__ void addOnDevice(int *to) { addTwice<1>(to); }
void addOnEachSide(int *here, int *there) {
  addTwice<0>(here);
  addOnDevice<<<1, 1>>>(there);
}

__global__ void sum(int *out) {
  UNROLL
  for (int i = 0; i < 4; ++i)
    *out += min(half(mix32(i)), Traits<int>::one());
}

long seconds(int n) {
  long table[n] = {};
  return table[0] + time(nullptr) + (0 < n < 2);
}

__host__ __device__ int first(int *p);
// note: dereferenced here
int first(int *p) { return *p; }

struct Grid {
  __device__ int load(int *p) const;
  int twice(int x) const;
  __host__ __device__ int both() const;
};
// note: dereferenced here
int Grid::load(int *p) const { return __ldg(p); }
__device__ int Grid::twice(int x) const { return 2 * x; }
__device__ int Grid::both() const { return 1; }

typedef struct {
  int *p;
  // note: dereferenced here
  __device__ int operator()() const { return *p; }
} Reader;

__device__ int onDevice() { return 1; }
#pragma nv_exec_check_disable
// note: dereferenced here
__host__ __device__ int unchecked(int *p) { return onDevice() + *p; }

template <class F>
// note: 'app::operator()' is called here
__global__ void call(F f, int *out) { *out = f(); }
__global__ void read(int __restrict__ *a, int *b, int *c, int *out) {
  // note: 'app::Grid::load' is called here
  // note: 'app::first' is called here
  // note: 'app::unchecked' is called here
  *out = first(a) + Grid().twice(Grid().load(b)) + Grid().both() + unchecked(c);
}

void run(int *device) {
  // note: 'a' is declared here, on the host's stack
  // note: 'b' is declared here, on the host's stack
  // note: 'c' is declared here, on the host's stack
  // note: 'd' is declared here, on the host's stack
  int a = 0, b = 0, c = 0, d = 0;
  // warning: 'app::read' uses 'a' on the device
  read<<<1, 1>>>(&a, device, device, device);
  // warning: 'app::read' uses 'b' on the device
  read<<<1, 1>>>(device, &b, device, device);
  // warning: 'app::read' uses 'c' on the device
  read<<<1, 1>>>(device, device, &c, device);
  // warning: 'app::call' uses
  call<<<1, 1>>>(Reader{&d}, device);
}

} // namespace app

struct Shader {
  __device__ int Shader::shade(int kind, const int *table) {
    switch (kind) {
    case 0:
      int doubled = 2 * kind;
      return doubled;
    default:
      // note: dereferenced here
      return table[0];
    }
  }
};
// note: 'Shader::shade' is called here
__global__ void paint(int *out, const int *table) { *out = Shader().shade(*out, table); }
void paintFromStack(int *out) {
  // note: 'table' is declared here
  int table[1] = {};
  // warning: 'paint' uses 'table' on the device
  paint<<<1, 1>>>(out, table);
}

// As with nlohmann::json, finding where Store's implicit members run makes clang look at the
// conversions of Value before it has any.
template <class T>
T &&some();
struct Customisation {};
template <class Target>
struct Probe {
  Probe();
  Probe(Probe &&);
  template <class X, class T = Target, class = decltype(some<T &>() = some<int>())>
  Probe &operator=(X &&);
};
template <class T>
struct Value : Customisation {
  struct Store {
    Probe<Value> probe;
  } store;
  operator T() const;
};
int converts(const Value<int> &value) { return value; }

// A library defines a member without the annotations of its declaration.
__global__ void clearFirst(LibraryArray<int> array) { array.at(0) = 0; }
