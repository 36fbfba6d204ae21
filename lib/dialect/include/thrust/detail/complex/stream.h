// Thrust declares operator>> as __host__ and defines it without, which to clang
// is another function once templates serve both sides. The declarations of the
// two stream operators are all that the checks need.
#pragma clang system_header

#ifndef __GPU_LAMBDA_NVCC__
#include_next <thrust/detail/complex/stream.h>
#endif
