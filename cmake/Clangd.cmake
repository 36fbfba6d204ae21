# Defines gpu_lambda_link_clangd().

# By path: the imported targets of these two bring in gRPC and a second copy of clang.
find_library(GPU_LAMBDA_CLANGD_MAIN libclangdMain.a PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_library(GPU_LAMBDA_CLANGD_TWEAKS libclangDaemonTweaks.a PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)

# Links clangd into `target`, and sends its calls of each CLANGD_HOOK in `header` to ours.
function(gpu_lambda_link_clangd target header)
  # Tweaks register themselves, so nothing refers to them.
  target_link_libraries(${target} PRIVATE ${GPU_LAMBDA_CLANGD_MAIN}
    -Wl,--whole-archive ${GPU_LAMBDA_CLANGD_TWEAKS} -Wl,--no-whole-archive
    clangDaemon clangdSupport clang-cpp LLVM Threads::Threads)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "CLANGD_HOOK\\([ \n]*[A-Za-z]+,[ \n]*_Z[A-Za-z0-9_]+" hooks "${text}")
  list(TRANSFORM hooks REPLACE "^[^,]*,[ \n]*" "LINKER:--wrap=")
  target_link_options(${target} PRIVATE ${hooks})
endfunction()
