// A call under an #if counts where both of nvcc's passes must take the branch.
// RUN: %check -- -DFROM_COMMAND
#define SMOOTH 1

#ifdef __CUDA_ARCH__
#define ON_DEVICE 1
#endif
#ifndef ON_DEVICE
#define HAS_LOG 1
#define ON_DEVICE 0
#endif

#define HAS_FILES 1
#if ON_DEVICE
#undef HAS_FILES
#endif

#define ON_HOST (!ON_DEVICE)

void log(const char *);
// CHECK-FIXES: {{^}}__host__ __device__ float smooth(float x)
// note: declared here
float smooth(float x) { return x / 2; }
// CHECK-FIXES: {{^}}__host__ __device__ float sharp(float x)
// note: declared here
float sharp(float x) { return x * 2; }

__host__ __device__ float filter(float x) {
#if SMOOTH
  // warning: device code calls 'smooth'
  x = smooth(x);
#endif
#if !defined(FROM_COMMAND)
  x = 0;
#else
  // warning: device code calls 'sharp'
  x = sharp(x);
#endif
#if !ON_DEVICE
  log("set under a condition");
#endif
#if SMOOTH && HAS_LOG
  log("set where another macro says so");
#endif
#ifdef HAS_FILES
  log("removed for the device");
#endif
#if ON_HOST
  log("made of another macro");
#endif
  return x;
}

// note: 'filter' is called here
__global__ void kernel(float *out) { *out = filter(*out); }
