// The sizeof in the size of dynamic shared memory is that of its elements.
// RUN: %check
template <class T>
struct SharedArray {
  __device__ operator T *() {
    extern __shared__ int words[];
    return reinterpret_cast<T *>(words);
  }
};

template <class T>
__global__ void reverse(T *x) {
  T *staged = SharedArray<T>();
  staged[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

__global__ void stage(double *x) {
  extern __shared__ double doubles[];
  x[threadIdx.x] = doubles[threadIdx.x] = 1;
}

__global__ void stageWithIndices(double *x) {
  extern __shared__ double doubles[];
  float *weights = reinterpret_cast<float *>(doubles + blockDim.x);
  x[threadIdx.x] = doubles[threadIdx.x] = weights[threadIdx.x] = 1;
}

__device__ void useFloats(void *memory);
__global__ void aligned() {
  extern __shared__ double doubles[];
  useFloats(doubles);
}

void launch(double *x, float *y, int n) {
  // warning: this size of the dynamic shared memory is worked out from that of 'float', but 'reverse' has elements of 'double' there
  reverse<<<1, n, n * sizeof(float)>>>(x);
  // warning: worked out from that of 'float', but 'stage' has elements of 'double' there
  stage<<<1, n, n * sizeof(double) + (n / 2) * 5 * sizeof(float)>>>(x);

  reverse<<<1, n, n * sizeof(float)>>>(y);
  reverse<<<1, n, n * sizeof(double)>>>(y);
  const int words = 2 * n;
  stage<<<1, n, words * sizeof(float)>>>(x);
  aligned<<<1, n, n * sizeof(float)>>>();
  stage<<<1, n, n * sizeof(double) + sizeof(int)>>>(x);
  stageWithIndices<<<1, n, n * sizeof(double) + n * sizeof(float)>>>(x);
}
