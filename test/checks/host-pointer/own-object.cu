// A method that no analysed code calls gives a kernel a part of its object.
// RUN: %check
// note: dereferenced here
__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

struct Filter {
  float taps[8];
  // warning: 'scale' uses 'taps' on the device, but it points to host memory
  void amplify() { scale<<<1, 8>>>(taps); }
};

// Correct code.

struct Managed {
  void *operator new(size_t bytes);
};
struct ManagedFilter : Managed {
  float taps[8];
  void amplify() { scale<<<1, 8>>>(taps); }
};

struct PlacedFilter {
  float taps[8];
  void amplify() { scale<<<1, 8>>>(taps); }
};
void place(PlacedFilter **filter) { cudaMallocManaged(filter, sizeof(PlacedFilter)); }
