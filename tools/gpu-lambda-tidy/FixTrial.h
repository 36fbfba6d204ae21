// Parses a program again with fixes applied in memory, to see what they do.
#pragma once

#include "Readers.h"
#include "driver/report/Fixer.h"

namespace gpulambda {

struct PlannedFix {
  const Finding *For;
  const llvm::StringMap<clang::tooling::Replacements> *Edits;
  /// The flow analysis has found it.
  bool IsOfProgram;
};

class FixTrial {
public:
  /// \p Jobs are all files of the program, with their results so far.
  FixTrial(llvm::ArrayRef<Job> Jobs, const CommandLine &Options)
      : Jobs(Jobs), Options(Options), Reading(Jobs) {}

  /// Why \p Tried cannot be applied; empty if they can. \p Fixed has them, and
  /// those that have passed.
  llvm::Expected<std::string> objectionTo(llvm::ArrayRef<PlannedFix> Tried,
                                          const FixedFiles &Fixed);

private:
  llvm::Expected<std::vector<Job>> parse(llvm::ArrayRef<size_t> Positions,
                                         const FixedFiles &Fixed);
  llvm::Expected<std::string> newErrorIn(const Job &After, size_t Position);

  llvm::ArrayRef<Job> Jobs;
  const CommandLine &Options;
  Readers Reading;
  /// Before any fix, of the jobs whose own result does not have their errors.
  std::map<size_t, Analysis> Baselines;
};

} // namespace gpulambda
