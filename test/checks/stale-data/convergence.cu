// A loop that starts the work itself does not poll for it.
// RUN: %check
__global__ void relax(float *error) { *error /= 2; }

void iterate() {
  float *error;
  cudaMallocManaged(&error, sizeof(float));
  *error = 1;
  do {
    // note: this writes it, and is not waited for
    // note: wait for the device after this
    relax<<<1, 1>>>(error);
    // warning: the host reads 'error' while the device may still be writing it
  } while (*error > 0.01f);
}

int countUpTo() {
  float *limit;
  cudaMallocManaged(&limit, sizeof(float));
  *limit = 8;
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  relax<<<1, 1>>>(limit);
  int i = 0;
  // warning: the host reads 'limit' while the device may still be writing it
  while (i < *limit)
    ++i;
  return i;
}
