// A __constant__ variable is there for the host to set.
// RUN: %check
// note: declared here, without an initialiser
__constant__ float forgotten[4];
__constant__ float copied[4], located, named, given[4] = {1, 2};
__constant__ int zero = 0;
__device__ int counter = 0;

__global__ void scale(float *x) {
  // note: read here
  x[threadIdx.x] *= forgotten[threadIdx.x];
  x[threadIdx.x] *= copied[threadIdx.x] + located + given[threadIdx.x] + zero + counter + named;
}

int main() {
  float weights[4] = {}, *x, *address;
  cudaMallocManaged(&x, sizeof weights);
  *x = 1;
  cudaMemcpyToSymbol(copied, weights, sizeof weights);
  cudaGetSymbolAddress((void **)&address, located);
  cudaMemset(address, 0, sizeof(float));
  // NOLINTNEXTLINE(gpu-lambda-memory-call): one mistake has one warning.
  cudaMemcpyToSymbol("named", weights, sizeof(float));
  // warning: 'scale' reads 'forgotten', but nothing sets that __constant__ variable
  scale<<<1, 4>>>(x);
}
