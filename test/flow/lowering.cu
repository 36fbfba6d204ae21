// RUN: gpu-lambda-tidy --dump-facts %s -- | FileCheck %s

struct Grid {
  int size;
  float *cells;
};

// CHECK-LABEL: function clear
// CHECK: [[CELL:%[0-9]+]] = index %{{[0-9]+}} 4
// CHECK: reach(
// CHECK-NEXT: use [[CELL]] writes 'cells'
__global__ void clear(float *cells) { cells[threadIdx.x] = 0; }

// CHECK-LABEL: function allocate
// CHECK: [[MEMBER:%[0-9]+]] = offset %{{[0-9]+}} 8
// CHECK: [[MEMORY:%[0-9]+]] = allocate device %{{[0-9]+}} 2 'cudaMalloc'
// CHECK: store [[MEMBER]] [[MEMORY]] 8
void allocate(Grid &grid) { cudaMalloc(&grid.cells, 4); }

// CHECK-LABEL: function repeat
// CHECK: block [[HEAD:[0-9]+]], loop to
// CHECK: configure(
// CHECK: [[KERNEL:%[0-9]+]] = function clear
// CHECK-NEXT: launch [[KERNEL]](%{{[0-9]+}}) 'clear'
// CHECK: goto [[HEAD]]
void repeat(float *cells, int times) {
  while (times--)
    clear<<<1, 1>>>(cells);
}

// CHECK-LABEL: function check
// CHECK: block {{[0-9]+}}, aborts
void check(bool isRight) {
  if (!isRight)
    throw 1;
}

struct Guard {
  ~Guard();
};

// CHECK-LABEL: function scoped
// CHECK: [[OBJECT:%[0-9]+]] = local 1 'guard'
// CHECK: call %{{[0-9]+}}([[OBJECT]]) 'guard'
void scoped() { Guard guard; }

// What nothing depends on costs no fact.
// CHECK-LABEL: function arithmetic
// CHECK-NOT: binary
// CHECK: summary on the host
void arithmetic(int n) { [[maybe_unused]] int twice = n * 2; }
