// A size that measures another type than the elements.
// RUN: %check
struct Planet {
  float x, y, z;
};
struct World {
  Planet *planets;
  int count;
};
struct Generator {
  unsigned state[4];
  float spare;
  double exact;
};

void sizes(Planet *device, const Planet *host, float *to, const float *from, float **table, float **rows, int n) {
  // warning: this size is worked out from that of 'World', but the elements are 'Planet'
  // CHECK-FIXES: n * sizeof(*device)
  cudaMemcpy(device, host, n * sizeof(World), cudaMemcpyHostToDevice);
  // warning: this size is worked out from that of 'double', but the elements are 'float'
  // CHECK-FIXES: n * sizeof(*to)
  cudaMemcpy(to, from, n * sizeof(double), cudaMemcpyHostToDevice);
  // warning: this size is worked out from that of 'float', but the elements are 'float *'
  // CHECK-FIXES: n * sizeof(*table)
  cudaMemcpy(table, rows, n * sizeof(float), cudaMemcpyHostToDevice);
}

Planet *upload(const Planet *host, int n) {
  Planet *device;
  cudaMalloc(&device, n * sizeof(World));
  // warning: this size is worked out from that of 'World', but the elements are 'Planet'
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
  Planet first, second;
};

void severalOrSpare(Planet *device, const Planet *host, const float *from, int n) {
  cudaMemcpy(device, host, n * sizeof(Pair), cudaMemcpyHostToDevice);
  float *roomy;
  cudaMalloc(&roomy, n * sizeof(double));
  cudaMemset(roomy, 0, n * sizeof(double));
}
