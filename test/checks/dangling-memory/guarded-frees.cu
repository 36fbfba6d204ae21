// A test is no guard of a free that can never be right, unless it picks between two.
// RUN: %check --partial
#include <cstdio>
#include <cstdlib>

struct Settings {
  bool usesGpu;
};
void describe(Settings &settings);

void afterOpening(const char *path) {
  float *cells;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&cells, 8 * sizeof(float));
  if (!fopen(path, "w"))
    return;
  // warning: 'free' cannot free 'cells', which is from 'cudaMalloc'
  // CHECK-FIXES: cudaFree(cells);
  free(cells);
}

void picksOne() {
  Settings settings{true};
  float *cells;
  cudaMalloc(&cells, 8 * sizeof(float));
  describe(settings);
  if (settings.usesGpu)
    cudaFree((void *)cells);
  else
    free(cells);
}

void handles(cudaStream_t stream, cudaEvent_t event, cudaStream_t *streams) {
  // warning: 'cudaFree' cannot free a handle of the type 'cudaStream_t'
  cudaFree(stream);
  // warning: 'free' cannot free a handle of the type 'cudaEvent_t'
  free(event);
  free(streams);
}

// Two functions that each free all the members are one mistake.
struct Network {
  float *weights, *biases;
  void release() {
    // note: freed by 'cudaFree' here
    cudaFree(weights);
    cudaFree(biases);
  }
  void close() {
    // warning: the memory of 'weights' is freed a second time
    cudaFree(weights);
    // note: also used here
    cudaFree(biases);
  }
};

void finish(Network &network) {
  // note: by way of this call of 'Network::release'
  network.release();
  // note: 'Network::close' is called here
  network.close();
}
