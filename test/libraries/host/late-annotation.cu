// A library may define its annotation in the device pass only, in a header of its own.
// RUN: %check --partial -- -isystem %S/../Inputs/host
#include <counters/counters.h>

__global__ void draw(unsigned *out) {
  out[0] = counters::next(threadIdx.x);
  // warning: device code calls 'counters::seed', which is a host function
  out[1] = counters::seed();
}
