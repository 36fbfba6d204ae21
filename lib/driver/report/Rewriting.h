// Where the fixed text of a file goes.
#pragma once

#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"

namespace gpulambda {

llvm::Error checkUnchangedSince(llvm::sys::TimePoint<> Start,
                                const std::string &Path);

/// In one step, and keeping the file's owner, mode and links.
llvm::Error replaceFile(const std::string &Path, llvm::StringRef Text);

/// A unified diff on standard output, to be applied in \p Root with -p1.
llvm::Error printPatch(const std::string &Path, llvm::StringRef Text,
                       llvm::StringRef Root);

} // namespace gpulambda
