// RUN: %check
// CHECK-FIXES: {{^}}__host__ __device__ bool isDigit(char c)
// note: declared here
__device__ bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool startsNumber(const char *text) {
  // warning: 'isDigit' is a __device__ function, and this call is compiled for the host
  return isDigit(text[0]);
}
// note: also called here
bool endsNumber(char last) { return isDigit(last); }

struct Angle {
  float degrees;
  // CHECK-FIXES: {{^}}  __host__ __device__ float turns() const
  // note: declared here
  __device__ float turns() const { return degrees / 360; }
};
// warning: 'Angle::turns' is a __device__ function
inline __host__ __device__ float half(Angle a) { return a.turns() / 2; }

struct Nearest {
  // CHECK-FIXES: {{^}}  __host__ __device__ int closer(
  // note: declared here
  __device__ int closer(int a, int b) const { return a < b ? a : b; }
  template <class Pair>
  __host__ __device__ int operator()(Pair p) const {
    // warning: 'Nearest::closer' is a __device__ function
    return closer(p.x, p.y);
  }
};

// nvcc accepts each call of these.
// CHECK-FIXES: {{^}}__device__ int lane()
__device__ int lane() { return 1; }

// CHECK-FIXES: {{^}}__device__ int shifted(int x)
__device__ int shifted(int x) { return x + lane(); }

template <class T>
__host__ __device__ T generic(T x) { return shifted(x); }
template <class T>
struct Cell {
  __device__ int own() const { return 1; }
  __host__ __device__ int get() const {
    if constexpr (sizeof(T) == 1)
      return lane();
    return own();
  }
};
__global__ void kernel(int *out) { *out = generic(1) + Cell<int>().get(); }

__host__ __device__ int sided() {
#ifdef __CUDA_ARCH__
  return lane();
#else
  return sizeof(lane());
#endif
}

inline __host__ __device__ int discarded() {
  if constexpr (sizeof(int) == 1)
    return lane();
  return 0;
}

#pragma nv_exec_check_disable
// A comment ends no declaration; nor does its }.
inline __host__ __device__ int exempt() { return lane(); }

#define UNCHECKED _Pragma("nv_exec_check_disable")
#define PORTABLE UNCHECKED __host__ __device__
PORTABLE inline int exemptByMacro() { return lane(); }

// A defaulted member has the sides of its callers.
struct Storage {
  __host__ __device__ Storage() {}
  __device__ Storage &operator=(Storage &&) { return *this; }
};
struct Element {
  Storage faces[2], nodes;
};
__global__ void shift(Element *cells) { cells[0] = static_cast<Element &&>(cells[1]); }
