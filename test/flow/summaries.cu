// RUN: gpu-lambda-tidy --dump-facts %s -- | FileCheck %s
// RUN: gpu-lambda-tidy --dump-facts=either %s -- | FileCheck %s --check-prefix=ONE

struct Grid {
  int size;
  float *cells;
};

// CHECK-LABEL: function clear
// CHECK: summary on the device
// CHECK-NEXT: needs [$0+8] on the device{{$}}
__global__ void clear(Grid grid) { grid.cells[threadIdx.x] = 0; }

// ONE-NOT: function clear in
// ONE: function either
// CHECK-LABEL: function either
// CHECK: needs [$0+8] on the device if !($1 == 0)
void either(const Grid &grid, bool onDevice) {
  if (onDevice)
    clear<<<1, 1>>>(grid);
}

// ONE-NOT: function make
// CHECK-LABEL: function make
// CHECK: returns (($0 == 0) ? host-memory{{[0-9]+}} : device-memory{{[0-9]+}})
float *make(bool onDevice) {
  float *cells;
  if (onDevice)
    cudaMalloc(&cells, 4);
  else
    cells = new float;
  return cells;
}

// CHECK-LABEL: function exchange
// CHECK-DAG: writes [$0] = [$1]
// CHECK-DAG: writes [$1] = [$0]
void exchange(float *&one, float *&other) {
  float *spare = one;
  one = other;
  other = spare;
}

void unseen(Grid *);

// CHECK-LABEL: function leak
// CHECK: leaks $0
// CHECK: runs unseen code
void leak(Grid *grid) { unseen(grid); }

// CHECK-LABEL: function require
// CHECK: ends only if !($0 == 0)
void require(bool isRight) {
  if (!isRight)
    exit(1);
}
