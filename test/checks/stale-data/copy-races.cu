// A copy of a part races with another stream if both use the first element.
// RUN: %check
// note: read here
__global__ void twice(const float *in, float *out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

struct Pipeline {
  cudaStream_t copies, work;
  float *in, *out;
  explicit Pipeline(int capacity) {
    cudaStreamCreate(&copies);
    cudaStreamCreate(&work);
    cudaMalloc(&in, capacity * sizeof(float));
    cudaMalloc(&out, capacity * sizeof(float));
  }
};

void uploads(const float *host, int capacity, int n) {
  Pipeline p(capacity);
  // note: this writes it, on the other stream
  cudaMemcpyAsync(p.in, host, n * sizeof(float), cudaMemcpyHostToDevice, p.copies);
  // warning: 'twice' reads 'p.in' while another stream may still be writing it
  twice<<<1, n, 0, p.work>>>(p.in, p.out);
}

void downloads(float *host, const float *in, int capacity, int n) {
  Pipeline p(capacity);
  // note: this writes it, on the other stream
  twice<<<1, n, 0, p.work>>>(in, p.out);
  // warning: this copy reads 'p.out' while another stream may still be writing it
  cudaMemcpyAsync(host, p.out, n * sizeof(float), cudaMemcpyDeviceToHost, p.copies);
}

// Correct code.

void usesOtherParts(float *host, int capacity, int n) {
  Pipeline p(capacity);
  cudaMemcpy(p.in, host, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpyAsync(p.in + n, host, n * sizeof(float), cudaMemcpyHostToDevice, p.copies);
  twice<<<1, n, 0, p.work>>>(p.in, p.out);
  cudaMemcpyAsync(host, p.out + n, n * sizeof(float), cudaMemcpyDeviceToHost, p.copies);
}

void pollsACounter(float *host, const float *in, int capacity, int n) {
  Pipeline p(capacity);
  twice<<<1, n, 0, p.work>>>(in, p.out);
  cudaMemcpyAsync(host, p.out, sizeof(float), cudaMemcpyDeviceToHost, p.copies);
}
