// A __device__ variable that nothing sets is zero.
// RUN: %check
// note: declared here, without an initialiser
__device__ float *forgotten;
__device__ float *copied, *optional;
__device__ int largest, verbose;

// note: declared here, without an initialiser
__device__ float weights[32];
__device__ float offsets[32], sums[32];

__global__ void weigh() {
  // note: read here
  sums[threadIdx.x] += weights[threadIdx.x] + offsets[threadIdx.x];
}

__global__ void scale() {
  // note: read here
  forgotten[threadIdx.x] = copied[threadIdx.x] * (optional ? optional[threadIdx.x] : 1);
  if (verbose)
    atomicMax(&largest, threadIdx.x);
}

int main() {
  float *x;
  cudaMalloc(&x, 32 * sizeof(float));
  cudaMemset(x, 0, 32 * sizeof(float));
  cudaMemcpyToSymbol(copied, &x, sizeof x);
  // warning: 'scale' reads 'forgotten', but nothing sets that __device__ variable
  scale<<<1, 32>>>();

  void *address, *unused;
  cudaGetSymbolAddress(&unused, weights);
  cudaGetSymbolAddress(&address, offsets);
  cudaMemcpy(address, x, sizeof offsets, cudaMemcpyDeviceToDevice);
  // warning: 'weigh' reads 'weights', but nothing sets that __device__ variable
  weigh<<<1, 32>>>();
}
