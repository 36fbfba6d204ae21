template <class F>
__global__ void kernel(F f) { f(); }

void run() {
  // Does nothing.
  struct Idle {
    __device__ void operator()() const {}
  };
  kernel<<<1, 1>>>(Idle{});
}
