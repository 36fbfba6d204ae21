// A copy that has kept an argument of its neighbour.
// RUN: %check
#include <vector>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return;                  \
  } while (false)

void destination(float *x, float *y, const float *hostX, const float *hostY, size_t bytes) {
  // note: copied to here
  CHECK(cudaMemcpy(x, hostX, bytes, cudaMemcpyHostToDevice));
  // warning: 'cudaMemcpy' overwrites what was just copied to 'x', before anything uses it
  CHECK(cudaMemcpy(x, hostY, bytes, cudaMemcpyHostToDevice));
}

void length(const std::vector<float> &points, const std::vector<float> &normals, float **onDevice) {
  const size_t pointCount = points.size(), normalCount = normals.size();
  cudaMalloc(&onDevice[0], pointCount * sizeof(float));
  cudaMemcpy(onDevice[0], points.data(), pointCount * sizeof(float), cudaMemcpyHostToDevice);
  // note: its size is given here
  cudaMalloc(&onDevice[1], normalCount * sizeof(float));
  // warning: 'cudaMemcpy' is given 'pointCount', the length of another buffer
  cudaMemcpy(onDevice[1], normals.data(), pointCount * sizeof(float), cudaMemcpyHostToDevice);
}

// Correct code.

void cleared(float *x, const float *host, size_t bytes) {
  cudaMemcpy(x, host, bytes, cudaMemcpyHostToDevice);
  cudaMemset(x, 0, bytes);
}

void timed(float *x, const float *pageable, const float *pinned, size_t bytes, cudaEvent_t between) {
  cudaMemcpy(x, pageable, bytes, cudaMemcpyHostToDevice);
  cudaEventRecord(between);
  cudaMemcpy(x, pinned, bytes, cudaMemcpyHostToDevice);
}

void staged(float *x, float *y, float *stage, const float *hostX, const float *hostY, size_t bytes) {
  cudaMemcpy(stage, hostX, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(x, stage, bytes, cudaMemcpyDeviceToDevice);
  cudaMemcpy(stage, hostY, bytes, cudaMemcpyHostToDevice);
  if (x != y)
    cudaMemcpy(stage, hostX, bytes, cudaMemcpyHostToDevice);
}

void padded(const std::vector<float> &points, float **onDevice) {
  const size_t count = points.size(), room = (count + 31) / 32 * 32;
  cudaMalloc(&onDevice[0], count * sizeof(float));
  cudaMalloc(&onDevice[1], room * sizeof(float));
  cudaMemcpy(onDevice[1], points.data(), count * sizeof(float), cudaMemcpyHostToDevice);
}

void print(float value);
#define SHOW(value, device) cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost), print(value)
void shown(const float *x, const float *y) {
  float value;
  SHOW(value, x);
  SHOW(value, y);
}
