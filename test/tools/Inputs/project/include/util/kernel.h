#pragma once
template <class F>
__global__ void kernel(F f) { f(); }
