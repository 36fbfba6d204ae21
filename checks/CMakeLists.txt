file(GLOB_RECURSE check_sources CONFIGURE_DEPENDS *.cpp)
gpu_lambda_objects(gpuLambdaChecks ${check_sources})

# Tests lint files in the build folder, which may lie below our own .clang-tidy.
configure_file(${PROJECT_SOURCE_DIR}/examples/.clang-tidy ${PROJECT_BINARY_DIR}/test/.clang-tidy COPYONLY)
