// Solves the facts of all files as one program.
#pragma once

#include "Schedule.h"
#include "driver/cache/ProgramResults.h"
#include "driver/report/Fixer.h"

namespace gpulambda {

/// Needs no parse, and no solving either if the cache has the program as it is.
/// \p Unsaved has the texts that the facts are of, where the files have others.
ProgramAnalysis analyseProgram(llvm::ArrayRef<Job> Jobs,
                               const CommandLine &Options,
                               const FixedFiles *Unsaved = nullptr);

/// Prints the facts and summaries of the functions called \p Name, or of all.
/// Returns how many there are.
size_t dumpProgram(llvm::ArrayRef<Job> Jobs, llvm::StringRef Name);

} // namespace gpulambda
