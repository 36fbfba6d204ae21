// Thrust annotates only one of the declarations of a stream operator.
// RUN: %check
#include <iostream>
#include <thrust/complex.h>

void echo(thrust::complex<double> z) {
  std::cin >> z;
  std::cout << z;
}
