// The findings of whole programs that were solved before.
#pragma once

#include "driver/cache/Store.h"
#include "driver/run/Analysis.h"
#include "support/Bounds.h"

namespace gpulambda {

struct ProgramAnalysis {
  std::vector<Finding> Findings;
  BoundCounts Reached;
};

/// \p Stamps stand for all that the files' facts depend on.
std::optional<ProgramAnalysis> findProgram(const Store &Cache,
                                           llvm::ArrayRef<std::string> Stamps);
void keepProgram(Store &Cache, llvm::ArrayRef<std::string> Stamps,
                 const ProgramAnalysis &Result);

} // namespace gpulambda
