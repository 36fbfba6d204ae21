// Works out what a run has left out, beyond whole files that failed.
#pragma once

#include "Schedule.h"
#include "driver/report/Reports.h"

namespace gpulambda {

class Coverage {
public:
  explicit Coverage(Report &Results) : Results(Results) {}

  /// Notes the files that the database lacks, or has in other languages.
  void add(const Selection &Selected);
  /// Notes the headers that were asked for, and that no job shows.
  void addHiddenHeaders(llvm::ArrayRef<Job> Jobs);
  /// Moves the workers' omissions out of the findings.
  void takeOmissions(Sources &Files);

  /// Its part of the summary line.
  std::string summary() const;

private:
  Report &Results;
  size_t Unlisted = 0, Foreign = 0, Declarations = 0;
};

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace gpulambda
