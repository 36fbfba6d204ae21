// In a clang-tidy of another major version the checks would load, be listed,
// and find nothing.
#include "clang/Lex/PPCallbacks.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadicDetails.h"
#include <cstdio>
#include <cstdlib>

// Our virtual tables name these two empty functions. Where LLVM lacks them,
// the loader would refuse the plugin before the guard can say why.
void llvm::support::detail::format_adapter::anchor() {}
void clang::PPCallbacks::HasInclude(SourceLocation, StringRef, bool,
                                    OptionalFileEntryRef,
                                    SrcMgr::CharacteristicKind) {}

// Weak, because LLVM has this function only from version 16.
#pragma weak LLVMGetVersion

// Runs before the initialisers that register the checks.
__attribute__((constructor(101))) static void requireSameLLVM() {
  unsigned Major = 0;
  if (&LLVMGetVersion)
    LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "gpu-lambda: error: this plugin is built for LLVM %d, and was "
               "loaded into another version; use clang-tidy-%d, or build the "
               "plugin against your LLVM\n",
               LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR);
  std::_Exit(2);
}
