// Objects and sizes that are taken for the elements that they stand for.
// RUN: %check --partial
#include <array>
#include <vector>

void upload(float *device, std::vector<float> &values, std::vector<std::vector<float>> &rows,
            std::array<float, 4> &fixed, size_t n) {
  const size_t bytes = n * sizeof(float);
  // warning: 'cudaMemcpy' is given the address of the container 'values', not that of its elements
  // CHECK-FIXES: cudaMemcpy(device, values.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device, &values, bytes, cudaMemcpyHostToDevice);
  // warning: byte for byte; copy each row, or keep the rows in one array
  cudaMemcpy(device + n, rows.data(), bytes, cudaMemcpyHostToDevice);
  // warning: this measures the container itself, not its elements
  cudaMemcpy(device, values.data(), sizeof(values), cudaMemcpyHostToDevice);
  // warning: this measures the type of a number, not as many bytes as it says
  cudaMemcpy(device, values.data(), sizeof(bytes), cudaMemcpyHostToDevice);
  // warning: this measures the type of a number
  cudaMemset(device, 0, sizeof(n * sizeof(float)));
  cudaMemcpy(device, &values[0], bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device, &fixed, sizeof fixed, cudaMemcpyHostToDevice);
}

void sendSize(size_t *device, int n) {
  size_t bytes = n * sizeof(float);
  cudaMemcpy(device, &bytes, sizeof(bytes), cudaMemcpyHostToDevice);
  cudaMemcpy((char *)device, (char *)&bytes, sizeof(bytes), cudaMemcpyHostToDevice);
}

float *download(const float *device, int n) {
  // note: its size is given here
  float *host = new float(n);
  // warning: 'cudaMemcpy' uses more bytes than 'host' has
  cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost);
  return host;
}

void grow(std::vector<float> &);

float sum(const float *device, int n) {
  // note: declared here
  std::vector<float> empty, resized, lent, reserved;
  resized.resize(n);
  reserved.reserve(n);
  grow(lent);
  // warning: 'cudaMemcpy' is given the elements of 'empty', which never has any; resize it first
  cudaMemcpy(empty.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(resized.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(&lent[0], device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(reserved.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  float total = empty[0];
  for (float x : empty)
    total += x;
  return total;
}
