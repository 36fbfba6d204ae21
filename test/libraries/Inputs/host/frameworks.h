// A test framework that knows nothing of a GPU, and a library that may.
#pragma once
#pragma GCC system_header

namespace testing {
struct Result {
  ~Result();
};
template <class T>
Result equal(const T &one, const T &other);
} // namespace testing

constexpr int operator""_line(unsigned long long number) { return number; }

namespace other {
template <class T>
void inspect(const T &value);
}
