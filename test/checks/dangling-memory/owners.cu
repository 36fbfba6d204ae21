// RUN: %check
#include <memory>
#include <vector>

struct Image {
  float *pixels;
  // note: allocated by 'cudaMalloc' here
  explicit Image(int n) { cudaMalloc(&pixels, n * sizeof(float)); }
  // note: freed by 'cudaFree' here
  ~Image() { cudaFree(pixels); }
};
__global__ void fill(Image image) { image.pixels[threadIdx.x] = 1; }
// note: the caller's pointer is used here
// note: used here
__global__ void clear(float *p) { p[threadIdx.x] = 0; }
template <class F>
__global__ void run(F f) { f(); }

void copiedIntoKernel() {
  // note: by way of this call of 'Image'
  Image image(8);
  // note: in the destructor of this 'Image'
  fill<<<1, 8>>>(image);
  // warning: 'clear' uses 'image.pixels' after its memory was freed
  clear<<<1, 8>>>(image.pixels);
}

void copiedIntoLambda() {
  // note: by way of this call of 'Image'
  Image image(8);
  // note: in the destructor of this 'Image'
  // note: in the destructor of this object
  run<<<1, 8>>>([=] __device__ { image.pixels[threadIdx.x] = 1; });
  // warning: 'clear' uses 'image.pixels' after its memory was freed
  clear<<<1, 8>>>(image.pixels);
}

float *outlives() {
  // note: in the destructor of 'image', which is declared here
  Image image(8);
  return image.pixels;
}
void useOutlived() {
  // warning: 'clear' uses 'outlives()' after its memory was freed
  clear<<<1, 8>>>(outlives());
}

void deleted() {
  // note: by way of this call of 'Image'
  Image *image = new Image(8);
  float *pixels = image->pixels;
  // note: in the destructor of this 'Image'
  delete image;
  // warning: 'clear' uses 'pixels' after its memory was freed
  clear<<<1, 8>>>(pixels);
}

struct DeviceFree {
  // note: freed by 'cudaFree' here
  void operator()(float *p) const { cudaFree(p); }
};
void smartPointers() {
  float *raw, *other;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&raw, 32);
  std::unique_ptr<float, DeviceFree> owner(raw);
  // note: by way of this call of 'owner'
  owner.reset();
  // warning: 'clear' uses 'raw' after its memory was freed
  clear<<<1, 8>>>(raw);
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&other, 32);
  // warning: the deleter of this 'std::shared_ptr' cannot free its memory, which is from 'cudaMalloc'
  std::shared_ptr<float> shared(other);
}

void allocate(float *buffer) {
  // warning: this allocation is stored in 'buffer', a parameter that is passed by value
  cudaMalloc(&buffer, 32);
}
void neverSet() {
  float *p = nullptr;
  allocate(p);
  // note: launched here
  clear<<<1, 8>>>(p);
}

void notAnAllocation() {
  // note: 'p' is declared here, on the host's stack
  float *p;
  cudaMalloc(&p, 32);
  // warning: 'cudaFree' is given '&p', which is no allocation that it can free
  cudaFree(&p);
}

// Correct code.

Image named() {
  Image result(8);
  return result;
}
void returned() {
  Image one = named(), other = Image(8);
  clear<<<1, 8>>>(one.pixels);
  clear<<<1, 8>>>(other.pixels);
}

struct Movable {
  float *p;
  Movable() { cudaMalloc(&p, 32); }
  Movable(Movable &&other) : p(other.p) { other.p = nullptr; }
  ~Movable() { cudaFree(p); }
};
void keep(Movable);
void moved(std::vector<Movable> &all) {
  Movable one, two, three;
  float *first = one.p, *second = two.p, *third = three.p;
  {
    Movable inner;
    all.push_back(std::move(inner));
  }
  all.push_back(std::move(one));
  keep(std::move(two));
  Movable kept(std::move(three));
  for (float *p : {first, second})
    clear<<<1, 8>>>(p);
  clear<<<1, 8>>>(second);
  clear<<<1, 8>>>(third);
}

struct Counted {
  float *p;
  int *users;
  Counted() : users(new int(1)) { cudaMalloc(&p, 32); }
  Counted(const Counted &other) : p(other.p), users(other.users) { ++*users; }
  ~Counted() {
    if (--*users == 0)
      cudaFree(p);
  }
};
void counted() {
  Counted one;
  {
    Counted copy = one;
  }
  clear<<<1, 8>>>(one.p);
}

float *released() {
  float *raw;
  cudaMalloc(&raw, 32);
  std::unique_ptr<float, DeviceFree> owner(raw);
  return owner.release();
}
void useReleased() { clear<<<1, 8>>>(released()); }

void scratch(float *buffer) {
  cudaMalloc(&buffer, 32);
  clear<<<1, 8>>>(buffer);
  cudaFree(buffer);
}
