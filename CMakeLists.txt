cmake_minimum_required(VERSION 3.20)
project(gpu-lambda VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "clang-tidy checks for the lambda, functor and view mistakes of GPU code")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The build tree has the layout of an installation.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Otherwise CMake pads the path with an empty entry, which loads libraries from the working directory.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

option(GPU_LAMBDA_SANITIZE "Build with ASan and UBSan, and build the fuzzer" OFF)
if(GPU_LAMBDA_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-sanitize=vptr)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/LLVM.cmake)

add_subdirectory(lib)
add_subdirectory(checks)
add_subdirectory(tools)
add_subdirectory(test)

install(FILES README.md DESTINATION share/doc/gpu-lambda)
install(DIRECTORY docs DESTINATION share/doc/gpu-lambda)
include(cmake/Packages.cmake)
