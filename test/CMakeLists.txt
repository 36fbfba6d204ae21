configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(run-lit.py.in run-lit.py @ONLY)
add_custom_target(check COMMAND python3 ${CMAKE_CURRENT_BINARY_DIR}/run-lit.py USES_TERMINAL)
add_dependencies(check gpu-lambda gpu-lambda-tidy)
if(TARGET gpu-lambda-clangd)
  add_dependencies(check gpu-lambda-clangd)
endif()

if(GPU_LAMBDA_SANITIZE)
  # The sources once more, with the coverage that guides the fuzzer.
  set(translation Hip HostFlags NvccOptions ShellCommand Toolchain Translator)
  list(TRANSFORM translation REPLACE ".+" ${PROJECT_SOURCE_DIR}/lib/dialect/commands/\\0.cpp)
  file(GLOB descriptions ${PROJECT_SOURCE_DIR}/lib/descriptions/*.cpp)
  add_executable(translate-fuzzer fuzz/TranslateFuzzer.cpp ${translation}
    ${descriptions} ${PROJECT_SOURCE_DIR}/lib/support/Paths.cpp)
  target_compile_options(translate-fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(translate-fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(translate-fuzzer PRIVATE clang-cpp LLVM)
endif()
