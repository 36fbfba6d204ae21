// A floating-point argument of zero turns a term off.
// RUN: %check
__global__ void blend(float *out, const float *old, double weight) {
  if (weight != 0)
    // note: read here
    *out += weight * *old;
}

__global__ void decay(float *out, const float *old, float rate) {
  rate = 1 - rate;
  if (rate)
    // note: read here
    *out += *old;
}

float *blank() {
  float *memory;
  // note: allocated here, with undefined contents
  cudaMalloc(&memory, sizeof(float));
  return memory;
}

void blendOne(float *out, float *old, float weight) { blend<<<1, 1>>>(out, old, weight); }
void launchAll(float *out) {
  constexpr float None = 0;
  blendOne(out, blank(), None);
  // warning: 'blend' reads 'blank()', but nothing has written that device memory
  blend<<<1, 1>>>(out, blank(), 0.5);
  // warning: 'decay' reads 'blank()', but nothing has written that device memory
  decay<<<1, 1>>>(out, blank(), 0);
}
