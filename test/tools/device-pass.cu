// Code that only the device pass sees is analysed, and each mistake is reported once.
// RUN: %check
#include <vector>

// note: declared here
int hostOnly(int x);
// note: declared here
int inBoth(int x);

struct Table {
  const int *cpu, *gpu;
  __host__ __device__ int right(int i) const {
#ifdef __CUDA_ARCH__
    return gpu[i];
#else
    return cpu[i] + hostOnly(i);
#endif
  }
  __host__ __device__ int wrong(int i) const {
#if __CUDA_ARCH__ >= 800 || defined(__HIP_DEVICE_COMPILE__)
    // note: dereferenced here
    return __ldg(cpu + i);
#elif defined(__CUDA_ARCH__)
    return gpu[i];
#else
    return cpu[i];
#endif
  }
};
__global__ void useRight(Table table, int *out) { *out = table.right(0); }
// note: 'Table::wrong' is called here
__global__ void useWrong(Table table, int *out) { *out = table.wrong(0); }

template <class T>
__host__ __device__ T calls(T x) {
  // warning: device code calls 'inBoth'
  x = inBoth(x);
#ifdef __CUDA_ARCH__
  // warning: device code calls 'hostOnly'
  return inBoth(x) + hostOnly(x);
#else
  return x;
#endif
}
// note: 'calls' is called here
__global__ void useCalls(int *out) { *out = calls(1); }

__global__ void sameInBoth(const int *p, int *out) {
  // note: dereferenced here
  *out = *p;
#if __CUDA_ARCH__ >= 700
  // note: also used here
  *out += p[1];
#endif
}

void run(int *device) {
  // note: the memory belongs to this 'std::vector'
  std::vector<int> samples(8);
  Table table{samples.data(), device};
  useRight<<<1, 1>>>(table, device);
  // warning: 'useWrong' uses 'table.cpu' on the device
  useWrong<<<1, 1>>>(table, device);
  // note: 'pair' is declared here, on the host's stack
  int pair[2] = {table.right(0), table.wrong(0)};
  // warning: 'sameInBoth' uses 'pair' on the device
  sameInBoth<<<1, 1>>>(pair, device);
}
