#pragma once

struct Table {
  using Index = int;
  struct Cursor {
    __device__ explicit Cursor(int at) : at(at) {}
    int at;
  };
  template <int Width>
  using narrowed = Table;
  template <int Width>
  __device__ int probe(int key) const { return key % Width; }
  template <bool>
  __device__ static int f(int key) { return key; }
};

template <class T>
__device__ int inHeader(const T &table) { return table.probe<4>(1); }
