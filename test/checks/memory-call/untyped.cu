// Pointers to void, single members, and the size of a pointer to something else.
// RUN: %check --partial
void *positions, *spare;

void upload(const void *from, int bodies, size_t bytes) {
  cudaMalloc(&positions, bodies * sizeof(float3));
  cudaMalloc(&spare, bodies);
  cudaMemcpy(spare, from, bodies, cudaMemcpyHostToDevice);
}

void refresh(const void *from, int bodies, void *to, size_t bytes) {
  // warning: 'cudaMemcpy' is given the number of elements of 'positions', but it takes bytes
  cudaMemcpy(positions, from, bodies, cudaMemcpyHostToDevice);
  cudaMemcpy(to, positions, bodies * sizeof(float3), cudaMemcpyDeviceToHost);
  cudaMemcpy(to, positions, bytes, cudaMemcpyDeviceToHost);
}

// note: its size is given here
void regrow(void *to, void *from, int count, void **table) {
  // warning: 'cudaMemcpy' uses more bytes than
  cudaMemcpy(&to, from, count * sizeof(short), cudaMemcpyDefault);
  cudaMemcpy(&to, table, sizeof(void *), cudaMemcpyDefault);
}

struct Options {
  // note: its size is given here
  bool isPeriodic;
  float x, y, z;
};
__constant__ int periodic;
__constant__ float corner[3];

void configure(const Options *options) {
  // warning: 'cudaMemcpyToSymbol' uses 4 bytes of
  cudaMemcpyToSymbol(periodic, &options->isPeriodic, sizeof(int));
  cudaMemcpyToSymbol(corner, &options->x, 3 * sizeof(float));
  cudaMemcpyToSymbol(corner, &options->x, sizeof(float3));
}

struct Point {
  double x, y, z;
};
struct Link {
  Link *previous, *next;
};

void allocate(Point *&points, Link *&links, const Options *options, int n) {
  // warning: this size is worked out from that of a pointer, but the elements are 'Point'
  // CHECK-FIXES: cudaMalloc(&points, n * sizeof(*points));
  cudaMalloc(&points, n * sizeof(options));
  cudaMalloc(&links, n * 2 * sizeof(void *));
}

// A struct may be measured by its parts, but not by one for each element.
void uploadPoints(const Point *host, const void *reals, int n) {
  Point *points;
  cudaMalloc(&points, n * sizeof(Point));
  // warning: this size is worked out from that of 'double', but the elements are 'Point'
  // CHECK-FIXES: cudaMemcpy(points, host, n * sizeof(*points), cudaMemcpyHostToDevice);
  cudaMemcpy(points, host, n * sizeof(double), cudaMemcpyHostToDevice);
  cudaMemcpy(points, host, 3 * n * sizeof(double), cudaMemcpyHostToDevice);
  cudaMemcpy(points, reals, n * sizeof(double), cudaMemcpyHostToDevice);
}

// A number that is divided by a sizeof is in bytes, even if a test also multiplies it by one.
struct Groups {
  size_t groupSize;
  size_t capacity() const { return groupSize / sizeof(float); }
  size_t staging() const { return groupSize * sizeof(float); }
  void make(float *&group) const { cudaMalloc(&group, groupSize); }
};

void clearsWithDigit(float *cells, char *text, int n) {
  // warning: 'cudaMemset' sets each byte, so the elements do not get this value
  cudaMemset(cells, '0', n * sizeof(float));
  cudaMemset(text, '0', n);
}
