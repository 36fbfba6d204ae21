// A library calls functions of the project that it was never handed.
// RUN: %check --editor-differs
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

struct Job {
  int rank;
  // CHECK-FIXES: __host__ __device__ bool operator<(const Job &other) const
  // note: declared here
  bool operator<(const Job &other) const { return rank < other.rank; }
  // CHECK-FIXES: {{^}}  bool operator>(const Job &other) const
  bool operator>(const Job &other) const { return rank > other.rank; }
};

// CHECK-FIXES: __host__ __device__ int capped(int x)
// note: declared here
int capped(int x) { return x < 100 ? x : 100; }
struct Load {
  int amount;
};
__host__ __device__ Load operator+(Load a, Load b) {
  // warning: device code calls 'capped'
  return {capped(a.amount + b.amount)};
}

struct Label {
  int id;
  // CHECK-FIXES: {{^}}  bool operator<(const Label &other) const
  bool operator<(const Label &other) const { return id < other.id; }
};

Load plan(thrust::device_vector<Job> &jobs, thrust::device_vector<Load> &loads, Label *labels) {
  // warning: device code calls 'Job::operator<', which is a host function
  thrust::sort(jobs.begin(), jobs.end());
  thrust::sort(labels, labels + 4);
  // note: launched here
  return thrust::reduce(loads.begin(), loads.end(), Load{0});
}
