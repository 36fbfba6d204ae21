// Carries out --fix and --diff.
#pragma once

#include "Schedule.h"
#include "driver/report/Reports.h"

namespace gpulambda {

struct FixOutcome {
  size_t Fixed = 0;
  /// The files that could not be written.
  std::vector<Gap> Unwritten;
  /// The fixes that failed their trial.
  std::vector<Omission> Withheld;
};

struct FixRequest {
  /// All files of the program, with their results as they were made.
  llvm::ArrayRef<Job> Jobs;
  /// Those whose fixes are wanted, and those of the flow analysis among them.
  llvm::ArrayRef<Finding> Findings, OfProgram;
  /// When the files were first read.
  llvm::sys::TimePoint<> Start;
};

llvm::Expected<FixOutcome> applyFixes(const FixRequest &Request,
                                      const CommandLine &Options,
                                      Sources &Files);

} // namespace gpulambda
