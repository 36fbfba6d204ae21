// RUN: %check
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

// note: dereferenced here
__global__ void clear(float *p) { p[threadIdx.x] = 0; }

float *managed() {
  float *p;
  cudaMallocManaged(&p, 32);
  return p;
}

std::optional<std::tuple<float *, float *, int>> buffers(bool any) {
  if (!any)
    return std::nullopt;
  // note: allocated by 'new' here
  return std::make_tuple(managed(), new float[8], 8);
}

void tuples(bool any) {
  // note: by way of this call of 'buffers'
  if (auto made = buffers(any)) {
    auto [right, wrong, size] = *made;
    clear<<<1, size>>>(right);
    // warning: 'clear' uses 'wrong'
    clear<<<1, size>>>(wrong);
  }
}

void maps() {
  std::map<std::string, float *> fields, mixed;
  // note: allocated by 'new' here
  fields["heat"] = new float[8];
  // warning: 'clear' uses 'fields'
  clear<<<1, 8>>>(fields.at("heat"));
  mixed["host"] = new float[8];
  mixed["device"] = managed();
  clear<<<1, 8>>>(mixed["device"]);
}

// note: launched here
void work(float *p) { clear<<<1, 8>>>(p); }

void threads() {
  // note: 'local' is declared here, on the host's stack
  float local[8];
  std::thread(work, managed()).join();
  // warning: 'work' uses 'local'
  std::thread(work, local).join();
}

// note: 'step' is called here
void apply(const std::function<void(float *)> &step, float *p) { step(p); }

void functions() {
  // note: 'local' is declared here, on the host's stack
  float local[8];
  apply([](float *p) { p[0] = 0; }, local);
  // warning: 'apply' uses 'local'
  apply([](float *p) { clear<<<1, 8>>>(p); }, local);
}

template <class T, bool IsManaged>
struct Allocator {
  using value_type = T;
  template <class U>
  struct rebind {
    using other = Allocator<U, IsManaged>;
  };
  // note: allocated by 'operator new' here
  T *allocate(size_t n) { return IsManaged ? managed() : (T *)::operator new(n * sizeof(T)); }
  void deallocate(T *, size_t) {}
};

void allocators() {
  std::vector<float, Allocator<float, true>> right(8);
  // note: by way of this call of 'Allocator::allocate'
  std::vector<float, Allocator<float, false>> wrong(8);
  clear<<<1, 8>>>(right.data());
  // warning: 'clear' uses 'wrong'
  clear<<<1, 8>>>(wrong.data());
}

struct Pool {
  // note: allocated by 'new' here
  Pool() { memory = new float[8]; }
  float *memory;
};
Pool &pool() {
  // note: by way of this call of 'Pool'
  static Pool only;
  return only;
}

int main() {
  // warning: 'clear' uses 'pool().memory'
  clear<<<1, 8>>>(pool().memory);
  pool().memory = managed();
  clear<<<1, 8>>>(pool().memory);
}
