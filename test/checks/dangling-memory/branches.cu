// A free in a branch is a mistake if each run of that branch goes on to the use.
// RUN: %check
// note: used here
__global__ void clear(float *p) { p[threadIdx.x] = 0; }
bool unknown();
void fatal();

void usedAnyway(float *p) {
  if (unknown())
    // note: freed by 'cudaFree' here
    cudaFree(p);
  // warning: 'clear' uses 'p' after its memory was freed
  clear<<<1, 8>>>(p);
}

void check(cudaError_t status) {
  if (status != cudaSuccess)
    fatal();
}

void checksTheStatus(float *p, float *other) {
  if (unknown())
    // note: freed by 'cudaFree' here
    check(cudaFree(p));
  // warning: 'cudaMemcpy' uses 'p' after its memory was freed
  cudaMemcpy(other, p, 32, cudaMemcpyDeviceToDevice);
}

// Correct code.

void guarded(float *p) {
  if (unknown())
    cudaFree(p);
  if (unknown())
    clear<<<1, 8>>>(p);
}

void mayEnd(float *p) {
  if (unknown()) {
    cudaFree(p);
    if (unknown())
      fatal();
  }
  clear<<<1, 8>>>(p);
}

void ends(float *p) {
  if (unknown()) {
    cudaFree(p);
    fatal();
  }
  clear<<<1, 8>>>(p);
}

void endsWithin(float *p) {
  if (unknown()) {
    cudaFree(p);
    if (unknown())
      fatal();
  }
  clear<<<1, 8>>>(p);
}

void inLastRound(float *p, int rounds) {
  for (int i = 0; i < rounds; ++i) {
    clear<<<1, 8>>>(p);
    if (unknown())
      cudaFree(p);
  }
}

void release(float *p, int &users) {
  if (--users == 0)
    cudaFree(p);
}
void counted(float *p, int &users) {
  release(p, users);
  clear<<<1, 8>>>(p);
}

void clearAndRelease(float *p) {
  // note: freed by 'cudaFree' here
  cudaFree(p);
}

void freedByCallee(float *p, float *host) {
  if (unknown())
    // note: by way of this call of 'clearAndRelease'
    clearAndRelease(p);
  // warning: 'cudaMemcpy' uses 'p' after its memory was freed
  cudaMemcpy(host, p, sizeof(float), cudaMemcpyDeviceToHost);
}
