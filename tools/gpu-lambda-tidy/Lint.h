#pragma once

#include "CommandLine.h"

namespace gpulambda {

enum ExitStatus : uint8_t { Clean = 0, HasFindings = 1, NotAnalysed = 2 };

/// Analyses \p Selected, reports, and fixes if asked to.
/// \p Others are the rest of the program, which is never parsed.
llvm::Expected<ExitStatus> lint(const CommandLine &Options, Selection Selected,
                                std::vector<TranslatedCommand> Others);

/// Says on standard error what \p Gaps left undone.
void printGaps(llvm::ArrayRef<Gap> Gaps, llvm::StringRef Undone);

void printError(const llvm::Twine &Text);

} // namespace gpulambda
