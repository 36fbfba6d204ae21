// An object's count may tell whether its destructor frees anything.
// RUN: %check
struct Map {
  int *targets = nullptr;
  unsigned count = 0;
  ~Map() {
    if (count != 0)
      // warning: 'delete[]' cannot free 'targets', which is from 'cudaMalloc'
      // note: use 'cudaFree' here
      delete[] targets;
  }
};

void editOnDevice(Map *device, int n) {
  Map copy;
  cudaMemcpy(&copy, device, sizeof(Map), cudaMemcpyDeviceToHost);
  cudaMalloc(&copy.targets, n * sizeof(int));
  cudaMemcpy(device, &copy, sizeof(Map), cudaMemcpyHostToDevice);
}

void counted() {
  // note: in the destructor of 'map', which is declared here
  Map map;
  // note: allocated by 'cudaMalloc' here
  cudaMalloc(&map.targets, 8 * sizeof(int));
  map.count = 8;
}
