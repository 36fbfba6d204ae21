// A class with a virtual base may be the one whose method runs.
// RUN: %check
#include <cstdlib>

__global__ void feed(const float *input, float *sum) { *sum = input[0]; }

struct Layer {
  virtual float forward(const float *input) = 0;
};
struct HostLayer : Layer {
  float forward(const float *input) override { return input[0]; }
};
struct DeviceLayer : virtual Layer {
  float *sum = nullptr;
  float forward(const float *input) override {
    feed<<<1, 1>>>(input, sum);
    return 0;
  }
};

float run(Layer *layer, const float *input) { return layer->forward(input); }

int main() {
  float onHost = 1, *onDevice;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&onDevice, sizeof(float));
  cudaMemset(onDevice, 0, sizeof(float));
  HostLayer host;
  DeviceLayer device;
  // warning: the host dereferences 'onDevice'
  return run(&host, &onHost) + run(&device, onDevice) + *onDevice;
}
