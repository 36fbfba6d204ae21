// Analyses one file.
#pragma once

#include "driver/Settings.h"
#include "driver/Subprocess.h"
#include "driver/Translator.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace gpulambda {

using Finding = clang::tooling::Diagnostic;

inline bool isCompileError(const Finding &F) {
  return F.DiagnosticName == "clang-diagnostic-error";
}

inline bool isOurs(const Finding &F) {
  return llvm::StringRef(F.DiagnosticName).starts_with(CheckPrefix);
}

struct Analysis {
  /// With absolute paths.
  std::vector<Finding> Findings;
  /// Why the analysis is incomplete; empty if it is not.
  std::string Gap;
  /// What clang-tidy wrote to standard error, such as a profile.
  std::string Log;
};

Analysis analyse(const TranslatedCommand &Command, const Settings &Config,
                 Limits Bounds);

} // namespace gpulambda
