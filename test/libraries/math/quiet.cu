// RUN: %check -- -isystem %S/../Inputs/math
#include <math_libraries.h>
#include <vector>

const float one = 1, zero = 0;

float *deviceFloats() {
  float *made;
  cudaMalloc(&made, 64 * sizeof(float));
  return made;
}

float multiply(cublasHandle_t blas) {
  std::vector<float> host(64, 1);
  float *a = deviceFloats(), *c = deviceFloats(), *turned = deviceFloats(), *unused = deviceFloats();
  cublasSetVector(64, sizeof(float), host.data(), a);
  cublasSgemm_v2(blas, 8, &one, a, a, &zero, c);
  cublasSgeam(blas, 8, &one, c, &zero, unused, turned);
  cublasGetVector(64, sizeof(float), turned, host.data());
  cublasXtSgemm(blas, 8, host.data(), host.data(), host.data());
  return host[0];
}

float waitByResult(cublasHandle_t blas, const float *a, cudaStream_t stream) {
  float *c, sum;
  cudaMallocManaged(&c, 64 * sizeof(float));
  cublasSgemm_v2(blas, 8, &one, a, a, &zero, c);
  cublasSdot_v2(blas, 8, c, c, &sum);
  sum += c[0];
  cublasSaxpy_v2(blas, 8, &one, a, c);
  // It may be the stream of the handle.
  cudaStreamSynchronize(stream);
  return sum + c[0];
}

void fillThroughTable(cublasHandle_t blas, float **inputs, float **outputs, float *y) {
  float *c = deviceFloats();
  cudaMemcpy(outputs, &c, sizeof c, cudaMemcpyHostToDevice);
  cublasSgemmBatched(blas, 8, inputs, outputs);
  cublasSaxpy_v2(blas, 8, &one, c, y);
}

void growBasis(cublasHandle_t blas, float *w) {
  float *basis = deviceFloats();
  for (int j = 0; j < 8; ++j) {
    cublasSaxpy_v2(blas, j, &one, basis, w);
    cudaMemcpy(basis + j, w, sizeof(float), cudaMemcpyDeviceToDevice);
  }
}

bool swapAndCompare(cublasHandle_t blas) {
  std::vector<float> input(64, 1), output(64);
  float *x = deviceFloats(), *y = deviceFloats();
  cudaMemcpy(x, input.data(), 64 * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(y, 0, 64 * sizeof(float));
  cublasSswap_v2(blas, 64, x, y);
  cudaMemcpy(output.data(), y, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(x);
  cudaFree(y);
  return input[0] == output[0];
}

// The project's own function, whatever its name.
void cublasMultiply(const float *A, float *C);

int main() {
  float a[4] = {1}, c[4];
  cublasMultiply(a, c);
  return multiply(nullptr) + c[0];
}

void ignoredArguments(void *library, float *a, float *s, int *info) {
  float unused[64];
  int length;
  cusolverDnSpotrf_bufferSize(library, 8, unused, &length);
  cusolverDnSgesvd(library, 'N', 8, a, s, unused, info);
  cudnnActivationBackward(library, a, a, deviceFloats(), s);
}
