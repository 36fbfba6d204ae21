// Makes one list of the findings of all files.
#pragma once

#include "driver/report/Sources.h"
#include "driver/run/Analysis.h"
#include "llvm/Support/Regex.h"

namespace gpulambda {

/// Moves the fix of the warning, if it has one, to a note.
void demoteFix(Finding &F, llvm::StringRef Doubt);

/// Sorts by place, and keeps one of each finding that several files gave. Its
/// fix stays on the warning only if each of them has one there.
void mergeFindings(std::vector<Finding> &Findings);

/// Removes the compile errors that arise from a line on which one of our
/// findings stands, and so say the same less clearly. Returns their number.
size_t removeExplainedErrors(std::vector<Finding> &Findings, Sources &Files);

/// Removes the compile errors whose "PATH: MESSAGE" matches \p Accepted.
/// Returns their number.
size_t removeAcceptedErrors(std::vector<Finding> &Findings,
                            const llvm::Regex &Accepted);

} // namespace gpulambda
