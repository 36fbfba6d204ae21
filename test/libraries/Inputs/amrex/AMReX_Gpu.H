// A stand-in for an AMReX that was built without a GPU.
#pragma once
#include <vector>

#define AMREX_GPU_DEVICE
#define AMREX_GPU_HOST_DEVICE
#define AMREX_FOR_1D(Count, Index, Block)                                      \
  for (int Index = 0; Index < (Count); ++Index)                                \
  Block

namespace amrex {
using Real = double;

template <class T> struct Vector : std::vector<T> {
  using std::vector<T>::vector;
};

template <class T> class PODVector {
public:
  explicit PODVector(int Size) : Data(new T[Size]), Size(Size) {}
  PODVector(const PODVector &);
  T *data() { return Data; }
  T *begin() { return Data; }
  T *end() { return Data + Size; }
  int size() const { return Size; }
  T &operator[](int I) { return Data[I]; }
  const T &operator[](int I) const { return Data[I]; }

private:
  T *Data;
  int Size;
};

namespace Gpu {
template <class T> using DeviceVector = PODVector<T>;
template <class T> using ManagedVector = PODVector<T>;
struct HostToDevice {};
constexpr HostToDevice hostToDevice{};
template <class From, class To> void copy(HostToDevice, From begin, From end, To result);
template <class T> using PinnedVector = PODVector<T>;
struct DeviceToHost {};
constexpr DeviceToHost deviceToHost{};
template <class From, class To> void copyAsync(DeviceToHost, From begin, From end, To result);
bool inLaunchRegion();
void streamSynchronize();
} // namespace Gpu

struct Triple {
  AMREX_GPU_HOST_DEVICE Real operator[](int I) const { return Values[I]; }
  Real Values[3];
};

struct CoordSys {
  const Real *CellSize() const { return Spacing.Values; }
  Triple CellSizeArray() const { return Spacing; }
  Triple Spacing;
};
struct Box {
  AMREX_GPU_HOST_DEVICE const int *loVect() const { return Low; }
  int Low[3];
};
struct Geometry : CoordSys {};

template <class F> void ParallelFor(int Count, const F &Body) {
  for (int I = 0; I < Count; ++I)
    Body(I);
}
namespace Reduce {
template <class F> Real Sum(int Count, const F &Body) { return Body(0); }
} // namespace Reduce
struct MFIter {
  ~MFIter();
};
template <class F> void LoopOnCpu(int Count, const F &Body) { ParallelFor(Count, Body); }
template <class Driver, class F> void AnyCTO(const Driver &Drive, const F &Body) { Drive(Body); }
} // namespace amrex
