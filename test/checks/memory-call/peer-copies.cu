// A copy between two devices takes bytes, as any other does.
// RUN: %check
void gather(float *all, int n, cudaStream_t stream) {
  float *part;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&part, n * sizeof(float));
  cudaMemset(part, 0, n * sizeof(float));
  cudaMemcpyPeer(all, 0, part, 1, n * sizeof(float));
  // CHECK-FIXES: {{^}}  cudaMemcpyPeer(all, 0, part, 1, n * sizeof(*all));
  // warning: 'cudaMemcpyPeer' is given the number of elements
  cudaMemcpyPeer(all, 0, part, 1, n);
  // CHECK-FIXES: {{^}}  cudaMemcpyPeerAsync(all, 0, part, 1, n * sizeof(*all), stream);
  // warning: 'cudaMemcpyPeerAsync' is given the number of elements
  cudaMemcpyPeerAsync(all, 0, part, 1, n, stream);
}
