// RUN: %check
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void launch(const F &f) { kernel<<<1, 1>>>(f); }

__device__ float first(const float *values) {
  // warning: the device dereferences a pointer to host memory, from 'new'
  return values[0];
}
__global__ void scale(float *out, const float *in) { *out = first(in + 1); }
void run(float *out, const float *in, int n) {
  if (n > 0)
    scale<<<1, 1>>>(out, in);
}

struct Args {
  float *data;
};
// warning: from the host's heap
__global__ void byStruct(Args args) { args.data[0] = 1; }

class Table {
  std::vector<float> values;

public:
  const float *data() const { return values.data(); }
};

void origins(float *out, const Table &table, const std::string &name) {
  // note: the memory comes from here
  float *heap = new float[4];
  // note: 'run' is called here
  run(out, heap, 4);

  Args args;
  args.data = static_cast<float *>(malloc(16));
  byStruct<<<1, 1>>>(args);

  auto *rows = table.data();
  // warning: from a host container
  launch([=] __device__(int i) { out[i] = rows[i]; });

  std::array<float, 2> pair{};
  float *second = &pair[1];
  // warning: from the stack
  launch([=] __device__(int) { atomicAdd(second, 1); });

  auto owned = std::make_unique<float[]>(4);
  // warning: from the host's heap
  launch([raw = owned.get()] __device__(int i) { *raw = i; });

  const char *text = name.c_str();
  // warning: from a host container
  launch([=] __device__(int i) { out[i] = text[i]; });
}
