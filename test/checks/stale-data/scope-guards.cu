// A temporary that a reference keeps alive is destroyed with that reference.
// RUN: %check
__global__ void fill(float *p) { p[threadIdx.x] = 1; }
struct WaitAtExit {
  ~WaitAtExit() { cudaDeviceSynchronize(); }
};

float afterTheScope() {
  float *p;
  cudaMallocManaged(&p, 128);
  {
    auto &&guard = WaitAtExit();
    fill<<<1, 32>>>(p);
  }
  return p[0];
}

float withinTheScope() {
  float *p;
  cudaMallocManaged(&p, 128);
  const WaitAtExit &guard = WaitAtExit();
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  fill<<<1, 32>>>(p);
  // warning: the host reads 'p' while the device may still be writing it
  return p[0];
}
