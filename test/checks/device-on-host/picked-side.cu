// Where an unknown flag picks the side, the host's branch is right even for the modes that the
// device's branch lacks.
// RUN: %check
bool hasGpu();
__global__ void clearOnDevice(float *x) { x[threadIdx.x] = 0; }

void clear(float *x, int mode) {
  if (!hasGpu())
    x[0] = 0;
  else if (mode == 1)
    clearOnDevice<<<1, 1>>>(x);
}

void clearNew(int mode) {
  float *x;
  cudaMalloc(&x, sizeof(float));
  clear(x, mode);
}
void clearInSecondMode() { clearNew(2); }

// Each element of an array has its own flag, and its own array of rows.
struct Layer {
  bool usesGpu;
  float **rows;
};
__global__ void clearRows(float **rows) { rows[threadIdx.x][0] = 0; }

void clearLayer(Layer *layer, int count) {
  if (layer->usesGpu)
    clearRows<<<1, count>>>(layer->rows);
  else
    for (int row = 0; row < count; ++row)
      layer->rows[row][0] = 0;
}

void clearLayers(Layer **layers, int count) {
  for (int i = 0; i < count; ++i)
    clearLayer(layers[i], count);
}

Layer *layerOnDevice(int count) {
  float **staged = new float *[count];
  for (int row = 0; row < count; ++row)
    cudaMalloc(&staged[row], sizeof(float));
  Layer *made = new Layer{true};
  cudaMalloc(&made->rows, count * sizeof(float *));
  cudaMemcpy(made->rows, staged, count * sizeof(float *), cudaMemcpyHostToDevice);
  return made;
}

void train(int count) {
  Layer **layers = new Layer *[count];
  for (int i = 0; i < count; ++i)
    layers[i] = layerOnDevice(count);
  clearLayers(layers, count);
}

// An object that moves one buffer between the sides moves the others too.
struct State {
  float *input, *scratch;
};
void mixElsewhere(float *scratch);
bool runsOnGpu(int block);

void mix(State &state, int block) {
  if (runsOnGpu(block)) {
    clearOnDevice<<<1, 1>>>(state.input);
    mixElsewhere(state.scratch);
  } else {
    state.scratch[0] = state.input[0];
  }
}

void mixNew() {
  State state;
  cudaMalloc(&state.input, sizeof(float));
  cudaMalloc(&state.scratch, sizeof(float));
  cudaMemset(state.scratch, 0, sizeof(float));
  mix(state, 0);
}
