// A caller's vector that is still empty has no room for a copy.
// RUN: %check
#include <vector>

int rankCount();
void fill(std::vector<double> &);

void fetch(std::vector<double> &ranks, const double *device, int n) {
  // warning: 'cudaMemcpy' uses more bytes than 'ranks' has
  cudaMemcpy(ranks.data(), device, n * sizeof(double), cudaMemcpyDeviceToHost);
}

void empty(const double *device) {
  // note: the memory belongs to this 'std::vector'
  std::vector<double> ranks;
  // note: 'fetch' is called here
  fetch(ranks, device, rankCount());
}

void withRoom(const double *device, const std::vector<double> &other) {
  const int n = rankCount();
  std::vector<double> resized, reserved, pushed, filled, assigned, swapped, inserted, sized(n), none;
  resized.resize(n);
  reserved.reserve(n);
  for (int i = 0; i < n; ++i)
    pushed.push_back(i);
  fill(filled);
  assigned = other;
  swapped.swap(sized);
  inserted.insert(inserted.end(), other.begin(), other.end());
  fetch(resized, device, n);
  fetch(reserved, device, n);
  fetch(pushed, device, n);
  fetch(filled, device, n);
  fetch(assigned, device, n);
  fetch(swapped, device, n);
  fetch(inserted, device, n);
  fetch(none, device, none.size());
  if (!none.empty())
    fetch(none, device, n);
}

float onlyReserved(const float *device, int n) {
  // note: declared here
  std::vector<float> summed;
  std::vector<float> indexed;
  summed.reserve(n);
  indexed.reserve(n);
  // warning: 'cudaMemcpy' is given the elements of 'summed', which never has any
  cudaMemcpy(summed.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(indexed.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
  float total = indexed[0];
  for (const float x : summed)
    total += x;
  return total;
}
