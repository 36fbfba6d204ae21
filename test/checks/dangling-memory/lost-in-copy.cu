// An allocation goes into a local that stands for another variable.
// RUN: %check
#include <vector>

struct Layer {
  float *weights;
  int count;
  void make() {
    // note: declared here
    float *weights;
    // warning: this allocation is lost, since 'weights' hides a member
    cudaMalloc(&weights, count * sizeof(float));
  }
};

void makeAll(std::vector<Layer> &layers) {
  // note: declared here
  for (Layer layer : layers) {
    // warning: this allocation is lost, since 'layer' is a copy
    cudaMalloc(&layer.weights, layer.count * sizeof(float));
    cudaMemset(layer.weights, 0, layer.count * sizeof(float));
  }
}

// note: declared here
void makeOne(Layer layer) {
  // warning: this allocation is lost, since 'layer' is a copy
  cudaMalloc(&layer.weights, 64);
}

// Correct code.

void deepCopy(const Layer &host, Layer *device, Layer *another) {
  Layer twin = host;
  cudaMalloc(&twin.weights, 64);
  cudaMemcpy(device, &twin, sizeof twin, cudaMemcpyHostToDevice);
  Layer part = host;
  cudaMalloc(&part.weights, 64);
  cudaMemcpy(&another->weights, &part.weights, sizeof(float *), cudaMemcpyHostToDevice);
}

void warmUp() {
  void *unused;
  cudaMalloc(&unused, 1);
}
