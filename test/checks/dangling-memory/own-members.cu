// An object frees wrongly what it has allocated, whatever other files do.
// RUN: %check
struct Mesh {
  double *points;
  void read();
  // note: allocated by 'cudaMallocManaged' here
  void make(int n) { cudaMallocManaged(&points, n * sizeof(double)); }
  // warning: 'delete[]' cannot free 'points', which is from 'cudaMallocManaged'
  // note: use 'cudaFree' here
  ~Mesh() { delete[] points; }
};

// Another file may give the host's twin its memory.
struct Image {
  float *pixels;
  void read();
  void release() { delete[] pixels; }
};
void makeTwin(Image &twin) { cudaMalloc(&twin.pixels, 64); }
