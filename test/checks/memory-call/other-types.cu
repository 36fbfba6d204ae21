// A size that measures another type than the elements.
// RUN: %check
struct Body {
  float x, y, z;
};
struct World {
  Body *bodies;
  int count;
};
struct Generator {
  unsigned state[4];
  float spare;
  double exact;
};

void sizes(Body *device, const Body *host, float *to, const float *from, float **table, float **rows, int n) {
  // warning: this size is worked out from that of 'World', but the elements are 'Body'
  // CHECK-FIXES: n * sizeof(*device)
  cudaMemcpy(device, host, n * sizeof(World), cudaMemcpyHostToDevice);
  // warning: this size is worked out from that of 'double', but the elements are 'float'
  // CHECK-FIXES: n * sizeof(*to)
  cudaMemcpy(to, from, n * sizeof(double), cudaMemcpyHostToDevice);
  // warning: this size is worked out from that of 'float', but the elements are 'float *'
  // CHECK-FIXES: n * sizeof(*table)
  cudaMemcpy(table, rows, n * sizeof(float), cudaMemcpyHostToDevice);
}

Body *upload(const Body *host, int n) {
  Body *device;
  cudaMalloc(&device, n * sizeof(World));
  // warning: this size is worked out from that of 'World', but the elements are 'Body'
  // CHECK-FIXES: cudaMemcpy(device, host, n * sizeof(*device), cudaMemcpyHostToDevice);
  cudaMemcpy(device, host, n * sizeof(World), cudaMemcpyHostToDevice);
  return device;
}

void generators(Generator *&all, int n, int axes) {
  // warning: this size is worked out from that of 'float', but the elements are 'Generator'
  // CHECK-FIXES: n * axes * sizeof(*all)
  cudaMalloc(&all, n * axes * sizeof(float));
}

#define BOXES 2
void twoOfEach(const double *host) {
  double *device;
  cudaMalloc(&device, BOXES * sizeof(double));
  // warning: this size is worked out from that of 'int', but the elements are 'double'
  // CHECK-FIXES: BOXES * sizeof(*device)
  cudaMemcpy(device, host, BOXES * sizeof(int), cudaMemcpyHostToDevice);
}

// Correct code.

struct Pair {
  Body first, second;
};

void severalOrSpare(Body *device, const Body *host, const float *from, int n) {
  cudaMemcpy(device, host, n * sizeof(Pair), cudaMemcpyHostToDevice);
  float *roomy;
  cudaMalloc(&roomy, n * sizeof(double));
  cudaMemset(roomy, 0, n * sizeof(double));
}
