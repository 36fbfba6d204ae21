// Joins the fixes of a run into the new text of each file.
#pragma once

#include "driver/commands/Project.h"
#include "driver/report/Sources.h"
#include "clang/Tooling/Core/Replacement.h"
#include <map>

namespace gpulambda {

class Fixer {
public:
  explicit Fixer(Sources &Files) : Files(Files) {}

  /// Takes all of \p Fix, or none if it overlaps one taken before.
  bool add(const llvm::StringMap<clang::tooling::Replacements> &Fix);

  using Destination = llvm::function_ref<llvm::Error(const std::string &Path,
                                                     llvm::StringRef Text)>;

  /// \p Style is clang-tidy's FormatStyle. Returns the files that failed.
  std::vector<Gap> deliver(llvm::StringRef Style, Destination To);

private:
  /// By offset, and then in the order of their arrival.
  using Edits = std::multimap<unsigned, clang::tooling::Replacement>;

  llvm::Expected<std::string> fixedText(const std::string &Path,
                                        llvm::StringRef Style);

  Sources &Files;
  /// By real path, so that a link to a file stays a link.
  std::map<std::string, Edits> EditsByFile;
};

} // namespace gpulambda
