// RUN: %check
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <vector>

template <class F>
// note: 'f' is called here
// note: the lambda is called here
__global__ void kernel(F f) { f(0); }
template <class F>
// note: 'kernel' is launched here
// note: launched here
void launch(const F &f) { kernel<<<1, 1>>>(f); }

struct Model {
  std::vector<float> weights;
  std::string name;
  float bias;
};
struct Owner {
  float *data;
  Owner() : data(new float[4]) {}
  // note: allocated by 'new' here
  Owner(const Owner &) : data(new float[4]) {}
  ~Owner() { delete[] data; }
};
// note: the host runs this constructor of 'Shape'
struct Shape {
  __host__ __device__ virtual float area() const { return 1; }
};
// note: declared here
float gain = 2;
constexpr float unit = 1;

void state(float *out, Model model, std::function<float(int)> f, std::shared_ptr<float> shared) {
  // warning: device code uses a 'std::vector'
  launch([=] __device__(int i) { out[i] = model.weights[i]; });
  // warning: device code uses a 'std::function'
  launch([=] __host__ __device__(int i) { out[i] = f(i); });
  // warning: device code uses a 'std::shared_ptr'
  launch([=] __host__ __device__(int i) { out[i] = *shared; });
  // warning: device code uses 'gain', a global variable of the host
  launch([=] __host__ __device__(int i) { out[i] = gain * unit; });
  Owner owner;
  // warning: this lambda uses 'owner.data' on the device, but its class 'Owner' keeps it in host memory
  launch([=] __device__(int i) { out[i] = owner.data[i]; });

  void *memory;
  cudaMallocManaged(&memory, sizeof(Shape));
  Shape *shape = new (memory) Shape;
  // warning: calls a virtual function of 'shape' on the device, but the host made the object
  launch([=] __device__(int i) { out[i] = shape->area(); });

  launch([=] __device__(int i) {
    Shape local;
    const Shape &alias = local;
    out[i] = model.bias + alias.area();
  });
}
