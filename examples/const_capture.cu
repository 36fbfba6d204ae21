// nvcc compiles this without a word, and no cell is written.
struct Cell {
  float value;
};

struct Grid {
  Cell *cells;
  __host__ __device__ Cell &operator()(int i) { return cells[i]; }
  __host__ __device__ Cell operator()(int i) const { return cells[i]; }
};

template <class Body> __global__ void each_thread(Body body) {
  body(threadIdx.x);
}

int main() {
  Grid grid;
  cudaMalloc(&grid.cells, 32 * sizeof(Cell));
  cudaMemset(grid.cells, 0, 32 * sizeof(Cell));
  each_thread<<<1, 32>>>([=] __device__(int i) { grid(i) = Cell{1}; });
  Cell first{};
  cudaMemcpy(&first, grid.cells, sizeof first, cudaMemcpyDeviceToHost);
  return first.value != 1;
}
