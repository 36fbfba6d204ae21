// RUN: %check
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

template <class F>
// note: 'f' is called here
__global__ void kernel(F f) { f(0); }
template <class F>
// note: launched here
void launch(const F &f) { kernel<<<1, 1>>>(f); }

__device__ float first(const float *values) {
  // note: dereferenced here
  return values[0];
}
// note: 'first' is called here
__global__ void scale(float *out, const float *in) { *out = first(in + 1); }
void run(float *out, const float *in, int n) {
  if (n > 0)
    // note: launched here
    scale<<<1, 1>>>(out, in);
}

struct Args {
  float *data;
};
// note: dereferenced here
__global__ void byStruct(Args args) { args.data[0] = 1; }

class Table {
  // note: the memory belongs to this 'std::vector'
  std::vector<float> values;

public:
  const float *data() const { return values.data(); }
};

// note: the memory belongs to this 'std::basic_string'
void origins(float *out, const Table &table, const std::string &name) {
  // note: allocated by 'new' here
  float *heap = new float[4];
  // warning: 'run' uses 'heap' on the device, but it points to host memory
  run(out, heap, 4);

  Args args;
  // note: allocated by 'malloc' here
  args.data = static_cast<float *>(malloc(16));
  // warning: 'byStruct' uses 'args.data' on the device
  byStruct<<<1, 1>>>(args);

  auto *rows = table.data();
  // warning: this lambda uses 'rows' on the device
  launch([=] __device__(int i) { out[i] = rows[i]; });

  // note: 'pair' is declared here, on the host's stack
  std::array<float, 2> pair{};
  float *second = &pair[1];
  // warning: uses 'second'
  launch([=] __device__(int) { atomicAdd(second, 1); });

  // note: allocated by 'std::make_unique' here
  auto owned = std::make_unique<float[]>(4);
  // warning: uses 'raw'
  launch([raw = owned.get()] __device__(int i) { *raw = i; });

  const char *text = name.c_str();
  // warning: uses 'text'
  launch([=] __device__(int i) { out[i] = text[i]; });
}
