// RUN: %check
#include <cmath>
__global__ void clear(float *x, int n) {}

void launches(float *x, int n) {
  // warning: this division of integers rounds down before 'ceil' can round up
  const int blocks = ceil(n / 256);
  clear<<<blocks, 256>>>(x, n);
  // warning: this division of integers rounds down before 'ceil' can round up
  clear<<<dim3(1, std::ceil(1000 / 256)), 256>>>(x, 1000);

  clear<<<ceil(n / 256.0), 256>>>(x, n);
  clear<<<ceil((n + 255) / 256), 256>>>(x, n);
  clear<<<ceil(n / 256) + 1, 256>>>(x, n);
  clear<<<ceil(1024 / 256), 256>>>(x, 1024);
}
