cmake_minimum_required(VERSION 3.20)
project(sample LANGUAGES CXX CUDA)
set(CMAKE_CUDA_STANDARD 17)
add_library(sample src/a.cu src/b.cu src/plain.cpp)
target_include_directories(sample PRIVATE include)
target_include_directories(sample SYSTEM PRIVATE include/util)
target_compile_definitions(sample PRIVATE "GREETING=\"two words\"")
target_compile_options(sample PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;-DWIDTH=4,HEIGHT=2>"
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:--threads 0 -Werror all-warnings -Xptxas -v -Xcompiler=-Wall,-fPIC>")
