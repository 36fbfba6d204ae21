// RUN: %check
template <class F>
__global__ void kernel(F f) { f(0); }
#define LAUNCH kernel<<<1, 1>>>([] __device__(int) {})

template <class T, class = void>
struct UnnamedInClass {
  void run() { LAUNCH; }
};
template struct UnnamedInClass<int>;

template <class... A, class... B>
void neverInstantiated(A...) { LAUNCH; }

template <class... A>
struct TwoPacks {
  template <class... B>
  void run(B...) { LAUNCH; }
  operator int() {
    LAUNCH;
    return 0;
  }
};
int use() {
  TwoPacks<int> packs;
  packs.run(1);
  [] { LAUNCH; }();
  return packs;
}
