file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp)
gpu_lambda_objects(gpuLambdaDriver ${driver_sources})

file(GLOB cache_sources CONFIGURE_DEPENDS cache/*.cpp)
gpu_lambda_objects(gpuLambdaCache ${cache_sources})

file(GLOB analysis_sources CONFIGURE_DEPENDS frontend/*.cpp program/*.cpp libraries/*.cpp model/*.cpp fixes/*.cpp)
gpu_lambda_objects(gpuLambdaAnalysis ${analysis_sources})

file(GLOB_RECURSE compat_headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/compat compat/*)
foreach(header IN LISTS compat_headers)
  configure_file(compat/${header} ${PROJECT_BINARY_DIR}/share/gpu-lambda/include/${header} COPYONLY)
endforeach()
install(DIRECTORY compat/ DESTINATION share/gpu-lambda/include)
