// A project's own annotations, which an editor reads from its preamble.
#pragma once

#include <Kokkos_Core.hpp>

#define APP_KERNEL KOKKOS_FUNCTION
#define APP_INLINE static APP_KERNEL
#define APP_UNARY(Name) APP_KERNEL inline double Name(double X)

#ifdef __CUDACC__
#define APP_HOST_DEVICE __host__ __device__
#else
#define APP_HOST_DEVICE
#endif

APP_KERNEL double elsewhere(double X);
APP_UNARY(negated) { return -X; }
