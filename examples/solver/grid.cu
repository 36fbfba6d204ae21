#include "grid.h"

Grid::Grid(int size) : size(size) {
  cudaMalloc(&cells, size * sizeof(float));
  cudaMemset(cells, 0, size * sizeof(float));
}

Grid::~Grid() { cudaFree(cells); }
