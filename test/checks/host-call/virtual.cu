// RUN: %check --partial

// note: declared here
int lookUp(int);

struct Shape {
  __host__ __device__ virtual int corners() const = 0;
};
struct Polygon : Shape {
  // warning: device code calls 'lookUp'
  __host__ __device__ int corners() const override { return lookUp(1); }
};

// note: 'Polygon::corners' is called here
__global__ void count(const Shape *shape, int *out) { *out = shape->corners(); }
