#include "cuda.h"
#ifndef COUNTERS_DEVICE
#define COUNTERS_DEVICE
#endif
#define COUNTERS_EXPORT
