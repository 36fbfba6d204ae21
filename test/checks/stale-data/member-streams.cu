// Two members in which streams are created are two streams, for any object.
// RUN: %check
// note: read here
__global__ void twice(const float *in, float *out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

class Pipeline {
  cudaStream_t copies = nullptr, work = nullptr, chosen = nullptr;
  cudaEvent_t copied;
  float *in, *out, *pinned;

public:
  void open(int capacity) {
    cudaStreamCreate(&copies);
    cudaStreamCreate(&work);
    cudaMallocHost(&pinned, capacity * sizeof(float));
    chosen = copies;
  }

  void races(const float *host, int n) {
    // note: this writes it, on the other stream
    cudaMemcpyAsync(in, host, n * sizeof(float), cudaMemcpyHostToDevice, copies);
    // warning: 'twice' reads 'in' while another stream may still be writing it
    twice<<<1, n, 0, work>>>(in, out);
  }

  // Correct code.

  void joins(const float *host, int n) {
    cudaMemcpyAsync(in, host, n * sizeof(float), cudaMemcpyHostToDevice, copies);
    cudaEventRecord(copied, copies);
    cudaStreamWaitEvent(work, copied);
    twice<<<1, n, 0, work>>>(in, out);
  }

  void usesAnotherName(const float *host, int n) {
    cudaMemcpyAsync(in, host, n * sizeof(float), cudaMemcpyHostToDevice, copies);
    twice<<<1, n, 0, chosen>>>(in, out);
  }

  void staysOnOne(const float *host, int n) {
    cudaMemcpyAsync(in, host, n * sizeof(float), cudaMemcpyHostToDevice, work);
    twice<<<1, n, 0, work>>>(in, out);
  }
};
