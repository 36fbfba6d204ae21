// RUN: %check
#include <memory>
#include <vector>

struct Image {
  float *pixels;
  explicit Image(int n) { cudaMalloc(&pixels, n * sizeof(float)); }
  ~Image() { cudaFree(pixels); }
};
__global__ void fill(Image image) { image.pixels[threadIdx.x] = 1; }
__global__ void clear(float *p) { p[threadIdx.x] = 0; }
template <class F>
__global__ void run(F f) { f(); }

void copiedIntoKernel() {
  Image image(8);
  // note: in the destructor of this 'Image'
  fill<<<1, 8>>>(image);
  // warning: 'clear' uses 'image.pixels' after its memory was freed
  clear<<<1, 8>>>(image.pixels);
}

void copiedIntoLambda() {
  Image image(8);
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
  Image *image = new Image(8);
  float *pixels = image->pixels;
  delete image;
  // warning: 'clear' uses 'pixels' after its memory was freed
  clear<<<1, 8>>>(pixels);
}

struct DeviceFree {
  void operator()(float *p) const { cudaFree(p); }
};
void smartPointers() {
  float *raw, *other;
  cudaMalloc(&raw, 32);
  std::unique_ptr<float, DeviceFree> owner(raw);
  owner.reset();
  // warning: 'clear' uses 'raw' after its memory was freed
  clear<<<1, 8>>>(raw);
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
