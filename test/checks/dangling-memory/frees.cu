// RUN: %check --partial
#include <cstdlib>
#include <utility>

// note: used here
__global__ void clear(float *p) { p[threadIdx.x] = 0; }
bool unknown();

float *make() {
  float *p;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&p, 32);
  return p;
}
// note: freed by 'cudaFree' here
void drop(float *p) { cudaFree(p); }

void afterFree(float *host) {
  // note: by way of this call of 'make'
  float *a = make();
  // note: by way of this call of 'drop'
  drop(a);
  // warning: 'clear' uses 'a' after its memory was freed [gpu-lambda-dangling-memory]
  clear<<<1, 8>>>(a);
  // note: also used here
  clear<<<1, 8>>>(a);
  // note: by way of this call of 'make'
  float *b = make();
  // note: freed by 'cudaFree' here
  cudaFree(b);
  // warning: 'cudaMemcpy' uses 'b' after its memory was freed
  cudaMemcpy(host, b, 32, cudaMemcpyDeviceToHost);
}

float pinned() {
  float *p;
  // note: allocated by 'cudaMallocHost' here
  cudaMallocHost(&p, 32);
  // note: freed by 'cudaFreeHost' here
  cudaFreeHost(p);
  // warning: 'p' is used after its memory was freed
  return p[1];
}

void nextRound(int n) {
  // note: by way of this call of 'make'
  float *p = make();
  for (int i = 0; i < n; ++i) {
    // warning: 'clear' uses 'p' after its memory was freed
    clear<<<1, 8>>>(p);
    // note: freed by 'cudaFree' here
    cudaFree(p);
  }
}

struct Pair {
  float *first, *second;
  void release() {
    // note: freed by 'cudaFree' here
    cudaFree(first);
    // warning: the memory of 'second' is freed a second time
    cudaFree(second);
  }
};
void twoNames() {
  Pair pair;
  // note: by way of this call of 'make'
  pair.first = pair.second = make();
  // note: by way of this call of 'Pair::release'
  pair.release();
}

void wrongFunction() {
  // note: allocated by 'new' here
  float *device, *pinned, *plain = new float[8];
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&device, 32);
  // note: allocated by 'cudaMallocHost' here
  cudaMallocHost(&pinned, 32);
  // warning: 'free' cannot free 'device', which is from 'cudaMalloc'; use 'cudaFree'
  free(device);
  // CHECK-FIXES: cudaFree(device);
  // warning: 'cudaFree' cannot free 'pinned', which is from 'cudaMallocHost'; use 'cudaFreeHost'
  cudaError_t status = cudaFree(pinned);
  // CHECK-FIXES: status = cudaFreeHost(pinned);
  // warning: 'cudaFree' cannot free 'plain', which is from 'new'; use 'delete[]'
  cudaFree(plain);
  // CHECK-FIXES: delete[] plain;
}

// Correct code.

void regrow(int n) {
  float *p = make();
  for (int i = 0; i < n; ++i) {
    clear<<<1, 8>>>(p);
    cudaFree(p);
    p = make();
  }
  cudaFree(p);
  p = nullptr;
  cudaFree(p);
}

void byFlag(bool early) {
  float *p = make();
  if (early)
    cudaFree(p);
  if (!early) {
    clear<<<1, 8>>>(p);
    cudaFree(p);
  }
}

void maybeFreed() {
  float *p = make();
  if (unknown())
    cudaFree(p);
  if (unknown())
    clear<<<1, 8>>>(p);
}

void elements(int n, int last) {
  float *all[4];
  for (int i = 0; i < n; ++i)
    all[i] = make();
  for (int i = 0; i < last; ++i)
    cudaFree(all[i]);
  clear<<<1, 8>>>(all[last]);
}

void swapped(int n) {
  Pair pair{make(), make()};
  for (int i = 0; i < n; ++i)
    std::swap(pair.first, pair.second);
  pair.release();
}

void inLastRound(int n) {
  float *p = make();
  for (int i = 0; i < n; ++i) {
    clear<<<1, 8>>>(p);
    if (i == n - 1)
      cudaFree(p);
  }
}
void oneRound() { inLastRound(1); }

void allocatedByGraph(cudaGraphExec_t graph, float *p) {
  cudaFree(p);
  cudaGraphLaunch(graph, 0);
  clear<<<1, 8>>>(p);
}

struct Scene {
  float *camera, *light;
  void reset() {
    // warning: 'cudaFree' is given '&camera', which is no allocation that it can free
    cudaFree(&camera);
    camera = light = nullptr;
  }
};

struct Pool {
  bool isOnDevice;
  void release(void *memory) const { isOnDevice ? (void)cudaFree(memory) : free(memory); }
};
void freedAsThePoolSays(const Pool &pool) { pool.release(malloc(8)); }

void textures(const cudaChannelFormatDesc *format) {
  cudaArray *wrong, *right;
  // note: allocated by 'cudaMallocArray' here
  cudaMallocArray(&wrong, format, 8, 8);
  cudaMallocArray(&right, format, 8, 8);
  void *untyped = wrong;
  // warning: 'cudaFree' cannot free 'untyped', which is from 'cudaMallocArray'; use 'cudaFreeArray'
  cudaFree(untyped);
  cudaFreeArray(right);
}

static float *loadOrNull(bool canOpen()) {
  if (!canOpen())
    return nullptr;
  // note: allocated by 'new' here
  return new float[4];
}

void freeLoaded(bool canOpen()) {
  // note: by way of this call of 'loadOrNull'
  float *loaded = loadOrNull(canOpen);
  // warning: 'cudaFree' cannot free 'loaded', which is from 'new'
  cudaFree(loaded);
}

float readAfterRefusedFree() {
  // note: allocated by 'new' here
  float *host = new float[4]();
  // warning: 'cudaFree' cannot free 'host'
  cudaFree(host);
  return host[0];
}

void freesAnyArray(cudaArray_t texels) {
  // warning: 'cudaFree' cannot free a handle of the type 'cudaArray_t'
  cudaFree(texels);
}
