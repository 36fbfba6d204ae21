// In the file that adds rows, only the library's own code needs their class.
// RUN: gpu-lambda-tidy %S/Inputs/read-rows.cu %s --
#include <vector>
void read(std::vector<std::vector<float>> &rows);
__global__ void twice(float *x) { *x *= 2; }

int main() {
  std::vector<std::vector<float>> rows;
  read(rows);
  float *x;
  cudaMalloc(&x, sizeof(float));
  if (rows.size() > 0)
    cudaMemset(x, 0, sizeof(float));
  twice<<<1, 1>>>(x);
}
