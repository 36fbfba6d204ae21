// Where the fixed text of a file goes.
#pragma once

#include "driver/commands/Project.h"
#include "driver/report/Fixer.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"

namespace gpulambda {

llvm::Error checkUnchangedSince(llvm::sys::TimePoint<> Start,
                                const std::string &Path);

llvm::Error checkWritable(const std::string &Path);

/// All of them or, after a failure, none. Each keeps its owner, mode and links.
/// \p Before has their texts so far.
std::optional<Gap> replaceFiles(const FixedFiles &Fixed, Sources &Before);

/// A unified diff on standard output, to be applied in \p Root with -p1.
llvm::Error printPatch(const std::string &Path, llvm::StringRef Text,
                       llvm::StringRef Root);

} // namespace gpulambda
