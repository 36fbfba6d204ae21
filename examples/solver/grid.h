#pragma once

/// Values on the device.
struct Grid {
  explicit Grid(int size);
  ~Grid();

  float *cells;
  int size;
};

void relax(Grid grid);
