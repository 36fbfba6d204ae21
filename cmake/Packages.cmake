# What find_package(gpu-lambda) reads, and what cpack makes.

include(CMakePackageConfigHelpers)
set(package_folder lib/cmake/gpu-lambda)
configure_file(cmake/gpu-lambda-config.cmake ${package_folder}/gpu-lambda-config.cmake COPYONLY)
write_basic_package_version_file(${package_folder}/gpu-lambda-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package_folder} DESTINATION lib/cmake)

set(CPACK_GENERATOR TGZ)
find_program(GPU_LAMBDA_SHLIBDEPS dpkg-shlibdeps)
if(GPU_LAMBDA_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME
  gpu-lambda-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The gpu-lambda developers")
set(CPACK_PACKAGE_DESCRIPTION
  "A linter, a clangd and a clang-tidy plugin for CUDA, Thrust, CUB, Kokkos, MatX\nand SYCL code.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the shared libraries, an analysis needs clang's headers and the C++ library's.
# dpkg-shlibdeps sometimes misses libLLVM, which it finds through a link of llvm-dev.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm${LLVM_VERSION_MAJOR}, libclang-common-${LLVM_VERSION_MAJOR}-dev, g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}, nvidia-cuda-dev")
include(CPack)
