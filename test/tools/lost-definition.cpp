// Another file's function does not stand in for one that has no facts.
// RUN: gpu-lambda-tidy %S/Inputs/device-setup.cu %s --
float *positions;

void setUp() {
  positions = new float;
#pragma omp target map(tofrom : positions[0 : 1])
  *positions = 0;
}

float first() {
  setUp();
  return *positions;
}
