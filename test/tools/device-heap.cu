// A host compiler defines __device__ away, and so sees the host call 'build'.
// RUN: gpu-lambda-tidy %s %S/Inputs/tree-user.cpp --
#include "Inputs/tree.h"

__device__ void Tree::build() { root = new float; }

__global__ void plant(Tree **tree) { *tree = new Tree; }
__global__ void pick(Tree **tree, float *fruit) { *fruit = (*tree)->first(); }

void harvest(Tree **tree, float *fruit) { pick<<<1, 1>>>(tree, fruit); }

void grow() {
  Tree **tree;
  cudaMalloc(&tree, sizeof(Tree *));
  plant<<<1, 1>>>(tree);
}
