#pragma once

/// Values on the device.
struct HeatGrid {
  explicit HeatGrid(int size);
  ~HeatGrid();

  float *cells;
  int size;
};

void relax(HeatGrid grid);
