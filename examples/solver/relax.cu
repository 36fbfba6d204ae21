#include "grid.h"

__global__ void halve(float *cells) { cells[threadIdx.x] *= 0.5f; }

void relax(HeatGrid grid) { halve<<<1, grid.size>>>(grid.cells); }
