// A pointer that has no value yet, also in an object.
// RUN: %check
#include <cstdlib>
#include <memory>
#include <vector>

struct Lattice {
  float *cells;
  int count;
};
// note: used here
__global__ void clear(Lattice lattice) { lattice.cells[threadIdx.x] = 0; }

void onlyTheCount() {
  Lattice lattice;
  lattice.count = 8;
  // warning: is used here while it is uninitialised; allocate it first
  clear<<<1, 8>>>(lattice);
}

void withOffset(const float *device, int i) {
  float *host;
  // warning: is used here while it is uninitialised
  cudaMemcpy(host + i, device, sizeof(float), cudaMemcpyDeviceToHost);
}

struct Solver {
  float *input, *output;
  Solver() { cudaMalloc(&input, 64); }
  ~Solver() {
    cudaFree(input);
    // warning: 'output' is used here while it is uninitialised
    cudaFree(output);
  }
};
// note: in the destructor of 'solver'
void solve() { Solver solver; }

// Correct code.

__global__ void clearIfAny(Lattice lattice, const int *wanted) {
  if (wanted[threadIdx.x])
    lattice.cells[threadIdx.x] = 0;
}
void prepare(Lattice &lattice);

void optionalOrSetElsewhere(const int *wanted, bool isNeeded) {
  Lattice unused, prepared;
  clearIfAny<<<1, 8>>>(unused, wanted);
  prepare(prepared);
  clear<<<1, 8>>>(prepared);
  float *scratch, *halo;
  if (isNeeded)
    cudaMalloc(&scratch, 64);
#ifdef WITH_HALO
  cudaMalloc(&halo, 64);
#endif
  if (isNeeded) {
    cudaFree(scratch);
    cudaFree(halo);
  }
}

void nullAtFirst() {
  auto *cleared = static_cast<Lattice *>(calloc(1, sizeof(Lattice)));
  std::vector<Lattice> lattices(2);
  const Lattice copied = lattices[1];
  auto shared = std::make_shared<Lattice>();
  cudaFree(cleared->cells);
  cudaFree(lattices[0].cells);
  cudaFree(copied.cells);
  cudaFree(shared->cells);
}

void allocateAll(int count, ...) {}
void setIndirectly(float *cells, float *Lattice::*member, int rounds) {
  Lattice lattice;
  lattice.*member = cells;
  clear<<<1, 8>>>(lattice);
  float *listed, *late, *none;
  allocateAll(1, &listed);
  cudaFree(listed);
  cudaMemset(none, 0, 0);
  for (int i = 0; i < rounds; ++i) {
    if (i == 2)
      cudaMalloc(&late, 64);
    if (i == 3)
      cudaFree(late);
  }
}

struct Buffer {
  float *cells = nullptr;
  ~Buffer() { cudaFree(cells); }
};
void replacesNothing() {
  std::unique_ptr<Buffer> buffer;
  buffer.reset(new Buffer);
}

bool hasEarlierBatch();
void batches(int count) {
  float *batch;
  for (int i = 0; i < count; ++i) {
    if (hasEarlierBatch())
      cudaFree(batch);
    cudaMalloc(&batch, 64);
  }
}

struct List {
  int count;
  float **items;
};
__global__ void makeList(List **list, float **items) {
  if (threadIdx.x == 0) {
    *items = new float;
    *list = new List{1, items};
  }
}
__global__ void clearList(List **list) {
  for (int i = 0; i < (*list)->count; ++i)
    *(*list)->items[i] = 0;
}
void setByOneThread() {
  float **items;
  List **list;
  cudaMalloc(&items, sizeof *items);
  cudaMalloc(&list, sizeof *list);
  makeList<<<1, 1>>>(list, items);
  clearList<<<1, 1>>>(list);
}
