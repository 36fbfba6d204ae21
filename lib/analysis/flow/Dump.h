// Facts and summaries as text, for --dump-facts.
#pragma once

#include "analysis/flow/Solver.h"
#include "llvm/Support/raw_ostream.h"

namespace gpulambda::flow {

/// Prints the functions called \p Name, with or without their scope, or all if
/// it is empty. Returns their number.
size_t dump(Solver &Solved, llvm::StringRef Name, llvm::raw_ostream &Out);

} // namespace gpulambda::flow
