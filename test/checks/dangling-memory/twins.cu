// A class may serve both for the host's data and for the device's copy.
// RUN: %check
#include <cstdlib>

struct Table {
  float *values, *weights;
};
__global__ void total(const Table *table, float *sum) {
  // warning: 'table->values' is used after its memory was freed
  *sum = table->values[0] * table->weights[0];
}

Table *upload(const Table &host) {
  Table copy, *device;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&copy.values, sizeof(float));
  cudaMalloc(&copy.weights, sizeof(float));
  cudaMemcpy(copy.values, host.values, sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(copy.weights, host.weights, sizeof(float), cudaMemcpyHostToDevice);
  cudaMalloc(&device, sizeof(Table));
  cudaMemcpy(device, &copy, sizeof(Table), cudaMemcpyHostToDevice);
  // note: freed by 'cudaFree' here
  cudaFree(copy.values);
  return device;
}

float firstOf(const Table &table) { return table.values[0]; }

void solve(const Table *table, float *sum) { total<<<1, 1>>>(table, sum); }

// The flow analysis does not follow a recursion.
Table *retry(const Table &host, int times) { return times ? retry(host, times - 1) : upload(host); }

int main() {
  Table host;
  host.values = new float(1);
  host.weights = new float(2);
  float *sum;
  cudaMalloc(&sum, sizeof(float));
  solve(retry(host, 1 + rand() % 2), sum);
  return firstOf(host);
}
