// A diagnostics engine of one's own, in each LLVM version.
#pragma once

#include "clang/Basic/Diagnostic.h"
#include "llvm/Config/llvm-config.h"

namespace gpulambda::compat {

struct Diagnostics {
  explicit Diagnostics(clang::DiagnosticConsumer &Consumer)
      : Engine(new clang::DiagnosticIDs, Options, &Consumer,
               /*ShouldOwnClient=*/false) {}

#if LLVM_VERSION_MAJOR >= 21
  clang::DiagnosticOptions Options;
#else
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> Options =
      new clang::DiagnosticOptions;
#endif
  clang::DiagnosticsEngine Engine;
};

} // namespace gpulambda::compat
