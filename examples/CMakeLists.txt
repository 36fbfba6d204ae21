# Each program makes one mistake, so this project does not build until it is fixed.
cmake_minimum_required(VERSION 3.20)
project(gpu-lambda-examples LANGUAGES CXX CUDA)

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

foreach(example const_capture device_return_type local_functor subview_rank)
  add_executable(${example} ${example}.cu)
  target_compile_options(${example} PRIVATE --extended-lambda)
endforeach()

add_executable(solver solver/grid.cu solver/main.cu solver/relax.cu)
