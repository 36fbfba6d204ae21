// RUN: %check

template <class F>
__global__ void kernel(F f) { f(0); }
template <class F>
void launch(F f) { kernel<<<1, 1>>>(f); }

struct Range {
  int low, high;
};

int lost(const int *data) {
  int best = 0;
  // note: copied by this lambda
  launch([=] __device__(int i) mutable {
    if (data[i] > best)
      // warning: each thread writes its own copy of 'best'
      best = data[i];
  });
  Range range{};
  // warning: its own copy of 'range'
  // note: copied by this lambda
  launch([=] __device__(int i) mutable { range.high = data[i]; });
  // note: the host reads the original here
  return best + range.high;
}

int scratch(int *out, unsigned seed, int unread) {
  launch([=] __device__(int i) mutable {
    seed = seed * 3 + i;
    out[i] = seed;
    unread = i;
  });
  return seed;
}
