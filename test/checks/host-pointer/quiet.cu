// RUN: %check
#include <cstdlib>
#include <vector>

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void launch(const F &f) { kernel<<<1, 1>>>(f); }

__global__ void fill(float *out) { *out = 1; }
__managed__ float total;
void upload(float **pointer);
float *allocate();

void either(float *data, bool onDevice) {
  if (onDevice)
    fill<<<1, 1>>>(data);
  else
    *data = 1;
}

struct Buffer {
  float *data = new float[4];
  void toDevice() { cudaMalloc(&data, 16); }
};

void quiet(float *unknown, bool pinned) {
  fill<<<1, 1>>>(unknown);
  fill<<<1, 1>>>(allocate());
  fill<<<1, 1>>>(&total);

  float *replaced = new float[4];
  cudaMalloc((void **)&replaced, 16);
  fill<<<1, 1>>>(replaced);

  float *uploaded = new float[4];
  upload(&uploaded);
  fill<<<1, 1>>>(uploaded);

  float *registered = static_cast<float *>(malloc(16));
  cudaHostRegister(registered, 16, 0);
  fill<<<1, 1>>>(registered);

  float host[4];
  either(host, false);
  Buffer buffer;
  buffer.toDevice();
  fill<<<1, 1>>>(buffer.data);

  float *compared = host;
  launch([=] __device__(int i) {
    float local[2] = {host[0], total};
    float *inner = local;
    unknown[i] = inner[1] + (compared != nullptr) + (&compared[1] - compared) + sizeof *compared;
  });
}
