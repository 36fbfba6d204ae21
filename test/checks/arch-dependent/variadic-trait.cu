// RUN: %check

template <class... Ts>
constexpr bool is_trivially_all = sizeof...(Ts) > 0;
template <bool Fast>
__global__ void kernel() {}

void run() { kernel<is_trivially_all<int, float>><<<1, 1>>>(); }
