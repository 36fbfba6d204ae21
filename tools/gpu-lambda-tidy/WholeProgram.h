// Solves the facts of all files as one program.
#pragma once

#include "Schedule.h"
#include "support/Bounds.h"

namespace gpulambda {

/// Adds each finding to a wanted job that has a part in it. Returns how often
/// the analyses gave up.
BoundCounts solveProgram(llvm::MutableArrayRef<Job> Jobs,
                         const CommandLine &Options);

/// Prints the facts and summaries of the functions called \p Name, or of all.
/// Returns how many there are.
size_t dumpProgram(llvm::MutableArrayRef<Job> Jobs, llvm::StringRef Name);

} // namespace gpulambda
