// RUN: %check --partial

template <class F>
// note: 'Shift::operator()' is called here
__global__ void kernel(F f) { f(0); }
template <class F>
// note: given to the kernel 'kernel' here
// note: launched here
void launch(const F &f) { kernel<<<1, 1>>>(f); }

struct Shift {
  // warning: the member 'offset' is a reference to an object on the host
  const int &offset;
  int *out;
  Shift(const int &offset, int *out) : offset(offset), out(out) {}
  // note: read on the device here
  __device__ void operator()(int i) const { out[i] = offset; }
};
struct Settings {
  int size;
};
// warning: the kernel's parameter 'settings' is a reference
__global__ void configure(const Settings &settings, int *out) { *out = settings.size; }
__global__ void managed(const Settings &settings, int *out) { *out = settings.size; }

// note: 'n' is declared here, on the host's stack
void references(int *out, int n) {
  // CHECK-FIXES: launch([=] __device__(int i) { out[i] = n; });
  // warning: captures by reference, which nvcc does not allow
  // note: 'out' is captured here
  // note: passed to 'launch' here
  launch([&] __device__(int i) { out[i] = n; });
  // CHECK-FIXES: launch([out, n] __device__(int i) { out[i] = n; });
  // warning: captures by reference
  // note: passed to 'launch' here
  launch([out, &n] __device__(int i) { out[i] = n; });
  // CHECK-FIXES: launch([&] __device__(int i) { n += i; });
  // warning: captures by reference
  // note: 'n' is captured here
  // note: passed to 'launch' here
  launch([&] __device__(int i) { n += i; });
  launch([=] __device__(int i) { [&] { out[i] = n; }(); });

  // note: 'launch' is called here
  launch(Shift(n, out));
  // note: 'settings' is declared here, on the host's stack
  Settings settings{n};
  // note: launched here
  configure<<<1, 1>>>(settings, out);
  Settings *shared;
  cudaMallocManaged(&shared, sizeof *shared);
  managed<<<1, 1>>>(*shared, out);
}
