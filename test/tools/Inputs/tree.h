#ifndef __CUDACC__
#define __device__
#endif

class Tree {
  float *root;

public:
  __device__ float first() const { return *root; }
  __device__ Tree() { build(); }
  __device__ void build();
};
