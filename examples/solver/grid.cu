#include "grid.h"

HeatGrid::HeatGrid(int size) : size(size) {
  cudaMalloc(&cells, size * sizeof(float));
  cudaMemset(cells, 0, size * sizeof(float));
}

HeatGrid::~HeatGrid() { cudaFree(cells); }
