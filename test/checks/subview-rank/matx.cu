// RUN: %check -- %stand_ins
#include <matx.h>
using namespace matx;

void slices(tensor_t<float, 2> image, tensor_t<float, 1> row, tensor_t<float, 3> cube, index_t i) {
  // warning: this slice has rank 2 (of 2: no dimension is dropped), but is declared as a view of rank 1
  slice<1>(image, {i, 0}, {i + 1, matxEnd});
  // warning: 'matxDropDim' drops dimension 0, 'matxDropDim' drops dimension 1), but is declared as a view of rank 2
  cube.Slice<2>({0, 0, 0}, {matxDropDim, matxDropDim, i});
  // warning: but is assigned to a view of rank 1
  row = slice(image, {1, 0}, {2, matxEnd});

  row = slice<1>(image, {1, 0}, {matxDropDim, matxEnd});
  cube = slice<1>(image, {1, 0}, {matxDropDim, matxEnd});
  slice<1>(image, {0, 0}, {i, matxEnd});
}
