# find_package(gpu-lambda) defines the program gpu-lambda::tidy, and
#
#   gpu_lambda_add_lint_target(<name> [ALL] [PATHS <file or folder>...] [OPTIONS <option>...])

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(gpu-lambda_FOUND FALSE)
  set(gpu-lambda_NOT_FOUND_MESSAGE "gpu-lambda needs CMake 3.20 or later.")
  return()
endif()
cmake_policy(VERSION 3.20)

if(NOT TARGET gpu-lambda::tidy)
  # The real path: where /lib links to /usr/lib, the package may be found through either.
  get_filename_component(_gpu_lambda_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_gpu_lambda_tidy "${_gpu_lambda_folder}/../../../bin/gpu-lambda-tidy" ABSOLUTE)
  add_executable(gpu-lambda::tidy IMPORTED)
  set_target_properties(gpu-lambda::tidy PROPERTIES IMPORTED_LOCATION "${_gpu_lambda_tidy}")
  unset(_gpu_lambda_folder)
  unset(_gpu_lambda_tidy)
endif()

function(_gpu_lambda_export_commands folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _gpu_lambda_export_commands("${child}")
  endforeach()
endfunction()

function(gpu_lambda_add_lint_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ALL "" "PATHS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gpu_lambda_add_lint_target: unknown argument '${arg_UNPARSED_ARGUMENTS}'; "
      "expected ALL, PATHS or OPTIONS.")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "gpu_lambda_add_lint_target: the generator '${CMAKE_GENERATOR}' writes no "
      "compile_commands.json; use Ninja or Makefiles.")
  endif()
  if(NOT DEFINED arg_PATHS)
    set(arg_PATHS "${PROJECT_SOURCE_DIR}")
  endif()
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  # Deferred, so that it also covers the targets that follow this call.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL _gpu_lambda_export_commands "${CMAKE_SOURCE_DIR}")
  add_custom_target(${name} ${all}
    COMMAND gpu-lambda::tidy -p "${CMAKE_BINARY_DIR}" ${arg_PATHS} ${arg_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Running gpu-lambda-tidy"
    USES_TERMINAL VERBATIM)
endfunction()
