// Without clang's OpenMP package GCC's header serves, less one attribute form.
#pragma once
#define __malloc__(...) __malloc__
#include_next <omp.h>
#undef __malloc__
