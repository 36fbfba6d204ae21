#pragma once
#pragma GCC system_header

template <class T>
struct LibraryArray {
  __host__ __device__ T &at(int i) const;
  T *items;
};

template <class T>
T &LibraryArray<T>::at(int i) const { return items[i]; }
