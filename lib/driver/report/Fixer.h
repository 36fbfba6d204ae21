// Joins the fixes of a run into the new text of each file.
#pragma once

#include "driver/report/Sources.h"
#include "clang/Tooling/Core/Replacement.h"
#include <map>

namespace gpulambda {

struct FixedFile {
  std::string Text;
  /// From the text on disk.
  clang::tooling::Replacements Edits;
};

/// By real path, so that a link to a file stays a link.
using FixedFiles = std::map<std::string, FixedFile>;

class Fixer {
public:
  explicit Fixer(Sources &Files) : Files(Files) {}

  /// Takes all of \p Fix, or none if it overlaps one taken before. Ours leave
  /// no stray comma or empty namespace, and so need no \p Cleanup.
  bool add(const llvm::StringMap<clang::tooling::Replacements> &Fix,
           bool Cleanup);

  /// \p Style is clang-tidy's FormatStyle.
  llvm::Expected<FixedFiles> apply(llvm::StringRef Style);

private:
  struct FileEdits {
    /// By offset, and then in the order of their arrival.
    std::multimap<unsigned, clang::tooling::Replacement> Taken;
    bool NeedsCleanup = false;
  };

  llvm::Expected<FixedFile>
  apply(const std::string &Path, const FileEdits &Edits, llvm::StringRef Style);

  Sources &Files;
  std::map<std::string, FileEdits> EditsByFile;
};

} // namespace gpulambda
