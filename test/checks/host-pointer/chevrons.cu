// RUN: %check
// clang-format off
template <class T> struct Box {};
template <class T> int operator<<(Box<T>, int);
template <class T> struct Friendly { friend int operator<< <T>(Box<T>, int); };
Box<Box<Box<int> > > nested;
const char *text = "clear << <1, 8 >> > (cells)";

// note: dereferenced here
__global__ void clear(float *p) { p[threadIdx.x] = 0; }
#define CLEAR(p) clear << <1, 8 >> > (p)

void run(float *device, int n) {
  // note: 'cells' is declared here, on the host's stack
  // note: 'last' is declared here, on the host's stack
  // note: 'more' is declared here, on the host's stack
  float cells[8], more[8], last[8];
  // warning: 'clear' uses 'cells' on the device
  clear << <1, n >> 1 >> > (cells);
  // warning: 'clear' uses 'more' on the device
  clear<<<sizeof(Box<Box<Box<int>>>), 8>> >(more);
  clear << /* blocks */ <1, 8>>
      // warning: 'clear' uses 'last' on the device
      >(last);
  CLEAR(device);
}
