#ifdef __CUDA_ARCH__
#define COUNTERS_DEVICE __device__
#endif
