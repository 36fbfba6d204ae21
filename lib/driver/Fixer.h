// Applies fixes to files.
#pragma once

#include "driver/Project.h"
#include "driver/Sources.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/Support/Chrono.h"
#include <map>

namespace gpulambda {

class Fixer {
public:
  explicit Fixer(Sources &Files) : Files(Files) {}

  /// Takes all of \p Fix, or none if it overlaps one taken before.
  bool add(const llvm::StringMap<clang::tooling::Replacements> &Fix);

  /// Replaces each file, unless it was modified after \p AnalysisStart.
  /// \p Style is clang-tidy's FormatStyle. Returns the files left as they were.
  std::vector<Gap> write(llvm::StringRef Style,
                         llvm::sys::TimePoint<> AnalysisStart);

private:
  using Edits = std::vector<clang::tooling::Replacement>;

  llvm::Expected<std::string> fixedText(const std::string &Path,
                                        llvm::StringRef Style);

  Sources &Files;
  /// By real path, so that a link to a file stays a link.
  std::map<std::string, Edits> EditsByFile;
};

} // namespace gpulambda
