// RUN: %check
#include <climits>
#include <cstdlib>
#include <vector>

// note: 'table' is declared here
__device__ float table[4];
int unknown();

void overruns(int n) {
  float *device, host[16];
  // note: its size is given here
  cudaMalloc(&device, 8 * sizeof(float));
  // warning: 'cudaMemcpy' uses 64 bytes of 'device', which has 32 [gpu-lambda-memory-call]
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  // warning: 'cudaMemcpyToSymbol' uses 64 bytes of 'table', which has 16
  cudaMemcpyToSymbol(table, host, sizeof host);
  // note: the memory belongs to this 'std::vector'
  std::vector<float> half(n);
  // warning: 'cudaMemcpyAsync' uses more bytes than 'half' has
  cudaMemcpyAsync(half.data(), device, 2 * n * sizeof(float), cudaMemcpyDeviceToHost);
}

void eitherFix() {
  // note: 'host' is declared here, on the host's stack
  float host[8] = {}, *device;
  cudaMalloc(&device, sizeof host);
  // warning: its destination is on the device, but 'host' points to host memory
  // note: copy from the device to the host
  // note: or swap the destination and the source
  cudaMemcpy(host, device, sizeof host, cudaMemcpyHostToDevice);
  // warning: 'cudaMemset' fails for 'host', which points to host memory
  cudaMemset(host, 0, sizeof host);
  // warning: 'cudaMemcpy' fails for the host's address of 'table', a variable of the device
  cudaMemcpy(table, host, 16, cudaMemcpyHostToDevice);
  // warning: and fails for its name in a string
  cudaMemcpyToSymbol("table", host, 16);
}

void *swapped(void *given, size_t bytes) {
  void *device;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&device, bytes);
  // warning: its source is on the host, but 'device' points to device memory that nothing has written
  // note: swap the destination and the source
  cudaMemcpy(given, device, bytes, cudaMemcpyHostToDevice);
  cudaMemset(device, 0, bytes);
  // With unified addressing this works, if it is given device memory.
  cudaMemcpy(given, device, bytes, cudaMemcpyHostToDevice);
  return device;
}

void download(void *to, const void *from, size_t bytes) {
  cudaDeviceSynchronize();
  // note: given to 'cudaMemcpy' here
  cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost);
}
void throughHelper(const double *device, int n) {
  // note: allocated by 'new' here
  double *host = new double[n];
  // warning: 'cudaMemcpy' is given the number of elements of 'host'
  download(host, device, n);
}

void values(int *whole, float *real, size_t bytes) {
  // warning: 'cudaMemset' sets each byte, so the elements do not get this value
  cudaMemset(whole, 1000, bytes);
  // warning: 'cudaMemset' sets each byte
  cudaMemset(whole, 1, bytes);
  // warning: 'cudaMemset' sets each byte
  cudaMemset(whole, INT_MAX, bytes);
  // warning: 'cudaMemset' sets each byte
  cudaMemset(real, 2.0f, bytes);
  // warning: 'cudaMemset' sets each byte
  cudaMemset(real, 3, bytes);
}

void rows(float *host, float *device, size_t pitch, int width, int height) {
  // warning: 'cudaMemcpy2D' uses more bytes than 'host' has
  cudaMemcpy2D(device, pitch, host, width * 2, width * sizeof(float), height, cudaMemcpyHostToDevice);
}

// Correct code.

void patterns(int *whole, bool *flags, float *real, size_t bytes) {
  cudaMemset(whole, -1, bytes);
  cudaMemset(whole, 0x7f, bytes);
  cudaMemset(whole, 5, bytes);
  cudaMemset(real, 63, bytes);
  cudaMemset(whole, 0x3f3f3f3f, bytes);
  cudaMemset(whole, 1, 1);
  cudaMemset(whole, 1, sizeof(int));
  cudaMemset(flags, 1, bytes);
  cudaMemset(real, 0.0f, bytes);
}

void parts(float *host, int n) {
  float *device, one;
  cudaMalloc(&device, 4 * n * sizeof(float));
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset((char *)device, 0, 4 * n);
  cudaMemcpy(&one, device, 4, cudaMemcpyDeviceToHost);
  constexpr size_t Bytes = 16 * sizeof(float);
  float all[64];
  cudaMemcpy(all, device, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(all, device, Bytes, cudaMemcpyDeviceToHost);
}

void otherTypes(double *pairs, float **list, float *entry, int n) {
  cudaMemset(pairs, 0, 2 * n * sizeof(float));
  cudaMemcpy(list, &entry, sizeof(entry), cudaMemcpyHostToDevice);
}

void chosenSize(float *host) {
  float *device;
  cudaMalloc(&device, 32);
  if (unknown())
    cudaMemcpy(device, host, 64, cudaMemcpyHostToDevice);
}

// The runtime knows where its own memory is.
void harmlessDirections() {
  float *one, *other, *pinned;
  cudaMalloc(&one, 32);
  cudaMalloc(&other, 32);
  cudaMallocHost(&pinned, 32);
  cudaMemcpy(one, other, 32, cudaMemcpyHostToDevice);
  cudaMemcpy(pinned, one, 32, cudaMemcpyDeviceToDevice);
}

// The address is meant here, and the direction is wrong.
void fillTable(char **table, int rows) {
  for (int i = 0; i < rows; ++i) {
    // note: 'row' is declared here, on the host's stack
    char *row;
    cudaMalloc(&row, 80);
    // warning: the direction of this copy says that its source is on the device, but '&row' points to host memory
    // note: copy from the host to the device
    // note: or swap the destination and the source
    cudaMemcpy(&table[i], &row, sizeof(char *), cudaMemcpyDeviceToDevice);
  }
}
