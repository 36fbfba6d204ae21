// RUN: %check
#include <cstdlib>
#include <memory>
#include <vector>

// note: dereferenced here
__global__ void clear(float *p) { p[threadIdx.x] = 0; }

struct Mesh {
  int size;
  float *nodes, *names;
};
// note: dereferenced here
__global__ void move(const Mesh *mesh) { mesh->nodes[threadIdx.x] += 1; }
__constant__ Mesh current;
// note: dereferenced here
__global__ void moveCurrent() { current.nodes[threadIdx.x] += 1; }

void uploads() {
  // note: allocated by 'new' here
  Mesh mesh{8, new float[8], new float[8]}, *uploaded;
  cudaMalloc(&uploaded, sizeof mesh);
  cudaMemcpy(uploaded, &mesh, sizeof mesh, cudaMemcpyHostToDevice);
  // warning: 'move' uses 'uploaded.nodes' on the device
  move<<<1, 8>>>(uploaded);

  // note: allocated by 'new' here
  mesh.nodes = new float[8];
  cudaMemcpyToSymbol(current, &mesh, sizeof mesh);
  // warning: 'moveCurrent' uses 'nodes' on the device
  moveCurrent<<<1, 8>>>();

  cudaMalloc(&mesh.nodes, 32);
  cudaMemset(mesh.nodes, 0, 32);
  cudaMemcpy(uploaded, &mesh, sizeof mesh, cudaMemcpyHostToDevice);
  move<<<1, 8>>>(uploaded);
}

struct Allocator {
  virtual float *allocate() = 0;
};
struct OnHost : Allocator {
  // note: allocated by 'new' here
  float *allocate() override { return new float[8]; }
};
struct OnDevice : Allocator {
  float *allocate() override {
    float *p;
    cudaMalloc(&p, 32);
    return p;
  }
};
struct Field {
  // note: by way of this call of 'Allocator::allocate'
  explicit Field(Allocator &from) : values(from.allocate()) {}
  float *values;
};
struct Pressure : Field {
  using Field::Field;
  // warning: 'clear' uses 'values'
  ~Pressure() { clear<<<1, 8>>>(values); }
};

void virtualCalls(Allocator &any) {
  OnDevice device;
  clear<<<1, 8>>>(Field(device).values);
  clear<<<1, 8>>>(Field(any).values);
  OnHost host;
  // note: by way of this call of 'Pressure'
  Pressure pressure(host);
}

// No caller is in sight, but nothing else is ever stored.
class Cache {
  // note: allocated by 'malloc' here
  float *lines = (float *)malloc(32);

public:
  // warning: 'clear' uses 'lines'
  void flush() { clear<<<1, 8>>>(lines); }
  Cache() {}
};

class Borrowed {
  float *lines = (float *)malloc(32);

public:
  void flush() { clear<<<1, 8>>>(lines); }
  void borrow(float *other) { lines = other; }
  Borrowed() {}
};

// note: launched here
void launchOn(float *p) { clear<<<1, 8>>>(p); }

void twoMistakesOneHelper() {
  // note: the memory belongs to this 'std::vector'
  std::vector<float> one(8);
  // note: allocated by 'std::make_unique' here
  auto other = std::make_unique<float[]>(8);
  // warning: 'launchOn' uses 'one'
  launchOn(one.data());
  // warning: 'launchOn' uses 'other'
  launchOn(other.get());
  // warning: 'clear' uses 'one'
  clear<<<1, 8>>>(one.data());
}
