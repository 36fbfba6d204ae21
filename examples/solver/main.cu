// No one file shows this mistake: relax takes a copy, whose destructor frees
// the cells.
#include "grid.h"

int main() {
  HeatGrid grid(64);
  relax(grid);
  relax(grid);
}
