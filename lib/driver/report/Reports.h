// The formats in which findings are written.
#pragma once

#include "driver/commands/Project.h"
#include "driver/report/Sources.h"
#include "driver/run/Analysis.h"

namespace gpulambda {

/// What a run left out of the files that it did analyse, or beside them. Unlike
/// a gap, it does not change the exit status.
struct Omission {
  std::string File;
  /// 0 for the whole file.
  unsigned Line;
  std::string Text;
};

struct Report {
  std::vector<Finding> Findings;
  std::vector<Gap> Gaps;
  std::vector<Omission> Omissions;
};

/// clang-tidy's format, on standard output.
void printText(const Report &Results, std::optional<bool> UseColor);

/// clang-tidy's --export-fixes format.
llvm::Error exportFixes(const Report &Results, llvm::StringRef MainFile,
                        llvm::StringRef Path);

/// One sentence on what the check of this name finds; empty if unknown.
using RuleHelp = llvm::function_ref<llvm::StringRef(llvm::StringRef)>;

/// SARIF 2.1.0, with paths relative to \p Root.
void printSarif(const Report &Results, Sources &Files, llvm::StringRef Root,
                RuleHelp Help, llvm::raw_ostream &OS);

/// GitHub Actions workflow commands, with paths relative to \p Root.
void printAnnotations(const Report &Results, Sources &Files,
                      llvm::StringRef Root, llvm::raw_ostream &OS);

} // namespace gpulambda
