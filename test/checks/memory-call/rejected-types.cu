// Copies and fills that look wrong, and that their function shows to be right.
// RUN: %check
void fail(const char *why);

template <class Device, class Host>
void upload(Device *to, const Host *from, int n) {
  if (sizeof(Device) != sizeof(Host))
    fail("the types differ");
  cudaMemcpy(to, from, n * sizeof(Device), cudaMemcpyHostToDevice);
}
template void upload(double *, const float *, int);

template <class Device, class Host>
void uploadUnchecked(Device *to, const Host *from, int n) {
  if (sizeof(Device) < sizeof(Host))
    fail("too narrow");
  // warning: 'cudaMemcpy' copies 'float' elements into 'double' elements
  cudaMemcpy(to, from, n * sizeof(Device), cudaMemcpyHostToDevice);
}
template void uploadUnchecked(double *, const float *, int);

bool isUnvisited(short *marks, int n) {
  cudaMemset(marks, 1, n * sizeof(short));
  short first;
  cudaMemcpy(&first, marks, sizeof first, cudaMemcpyDeviceToHost);
  return first == 0x0101;
}
