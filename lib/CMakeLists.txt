file(GLOB commands_sources CONFIGURE_DEPENDS support/*.cpp dialect/commands/*.cpp driver/commands/*.cpp)
gpu_lambda_objects(gpuLambdaCommands ${commands_sources})

file(GLOB driver_sources CONFIGURE_DEPENDS driver/run/*.cpp driver/cache/*.cpp driver/report/*.cpp)
gpu_lambda_objects(gpuLambdaDriver ${driver_sources})

file(GLOB descriptions CONFIGURE_DEPENDS descriptions/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptions})
foreach(path IN LISTS descriptions)
  file(READ ${path} text)
  get_filename_component(name ${path} NAME)
  string(APPEND built_in "{\"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/descriptions/BuiltIn.inc CONTENT "@built_in@" @ONLY)

file(GLOB analysis_sources CONFIGURE_DEPENDS descriptions/*.cpp source/*.cpp ast/*.cpp dialect/*.cpp libraries/*.cpp
  analysis/*.cpp analysis/flow/*.cpp analysis/lowering/*.cpp edit/*.cpp)
gpu_lambda_objects(gpuLambdaAnalysis ${analysis_sources})

file(GLOB_RECURSE compat_headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/dialect/include dialect/include/*)
foreach(header IN LISTS compat_headers)
  configure_file(dialect/include/${header} ${PROJECT_BINARY_DIR}/share/gpu-lambda/include/${header} COPYONLY)
endforeach()
install(DIRECTORY dialect/include/ DESTINATION share/gpu-lambda/include)
