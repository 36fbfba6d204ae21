// A member or a global that nothing in the program sets has no memory.
// RUN: %check
__global__ void add(float *sum, const float *term, const float *bias) {
  // note: used here
  sum[threadIdx.x] += term[threadIdx.x];
  if (bias)
    sum[threadIdx.x] += bias[threadIdx.x];
}

float *mask, *unused;

struct Layer {
  float *sum = nullptr, *term = nullptr, *bias = nullptr, *trace = nullptr;
  bool traces = false;

  Layer() {
    cudaMalloc(&sum, 32 * sizeof(float));
    cudaMemset(sum, 0, 32 * sizeof(float));
  }
  ~Layer() { cudaFree(term); }
  void run() {
    // warning: 'term' is used here, but nothing in the program makes it point to memory
    add<<<1, 32>>>(sum, term, bias);
    if (traces)
      cudaMemcpy(trace, sum, 32 * sizeof(float), cudaMemcpyDeviceToDevice);
  }
};

struct Tables {
  float *weights;
};
__constant__ Tables tables;
__global__ void weigh(float *x) { x[threadIdx.x] *= tables.weights[threadIdx.x]; }

void neverCalled() { cudaMemset(unused, 0, 32 * sizeof(float)); }

// Only a class that the program constructs needs its members set.
struct Stage {
  virtual void run() {}
};
template <class T>
struct Filter : Stage {
  T *taps;
  void run() override { cudaMemset(taps, 0, sizeof(T)); }
};
Stage *spareStage() { return new Filter<float>; }
struct Gain : Stage {
  float *factors;
  // warning: 'factors' is used here, but nothing in the program makes it point to memory
  void run() override { cudaMemset(factors, 0, sizeof(float)); }
};

int main() {
  Stage *stage = new Gain();
  stage->run();
  Layer layer;
  layer.run();
  cudaMemcpyToSymbol(tables, &layer.sum, sizeof(float *));
  weigh<<<1, 32>>>(layer.sum);
  // warning: 'mask' is used here, but nothing in the program makes it point to memory
  cudaMemset(mask, 0, 32 * sizeof(float));
}
