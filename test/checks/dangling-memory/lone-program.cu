// A file with a main that defines all that it names is a whole program.
// RUN: %check
#include <cstdlib>
#include <iostream>
#include <list>

struct Counter {
  int *flag;
  // note: allocated by 'cudaMallocHost' here
  Counter() { cudaMallocHost(&flag, sizeof(int)); }
  // warning: 'cudaFree' cannot free 'flag', which is from 'cudaMallocHost'
  ~Counter() { cudaFree(flag); }
  // CHECK-FIXES: ~Counter() { cudaFreeHost(flag); }
};

int main() {
  std::list<Counter> counters(rand());
  std::cout << std::endl;
}
