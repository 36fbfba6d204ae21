// A class that stands for a number is read and written by its operators.
// RUN: %check
#include <cuda_fp16.h>
#include <thrust/complex.h>

using Complex = thrust::complex<float>;

__global__ void widen(float *out, const half2 *in) {
  // note: read here
  const half2 pair = in[threadIdx.x];
  out[threadIdx.x] = __low2float(pair);
}
// note: read here
__global__ void realParts(float *out, const Complex *in) { out[threadIdx.x] = in[threadIdx.x].real(); }
// To nvcc these braces make a half2, and not its raw bits.
__global__ void spread(half2 *pairs, half one) { pairs[threadIdx.x] = {one, one}; }
__global__ void setRealParts(Complex *cells) { cells[threadIdx.x].real(1); }
__global__ void fill(half *cells) { cells[threadIdx.x] = 1.0f; }

void neverUploaded(float *out) {
  half2 *pairs;
  Complex *waves, *made;
  // note: allocated here, with undefined contents
  cudaMalloc(&pairs, 8 * sizeof(half2));
  // note: allocated here, with undefined contents
  cudaMalloc(&waves, 8 * sizeof(Complex));
  cudaMalloc(&made, 8 * sizeof(Complex));
  // warning: 'widen' reads 'pairs', but nothing has written that device memory
  widen<<<1, 8>>>(out, pairs);
  // warning: 'realParts' reads 'waves', but nothing has written that device memory
  realParts<<<1, 8>>>(out, waves);
  setRealParts<<<1, 8>>>(made);
  realParts<<<1, 8>>>(out, made);
}

float notAwaited() {
  half *cells;
  cudaMallocManaged(&cells, 8 * sizeof(half));
  // note: wait for the device after this
  // note: this writes it, and is not waited for
  fill<<<1, 8>>>(cells);
  // warning: the host reads 'cells' while the device may still be writing it
  return cells[0];
}
