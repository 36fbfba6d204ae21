// The editor reads the elements of a tuple as the command line does.
// RUN: %check -- -I %S/Inputs
#include "tuple-order.cuh"

void compare() { compareKeys(1); }
