// A project's compilation database: where it is, and what it holds.
#pragma once

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace gpulambda {

/// The database in or above \p Folder, or in a usual build folder there.
std::optional<std::string> findDatabase(llvm::StringRef Folder);

/// The flags and the folder of the compile_flags.txt in or above \p Folder.
std::optional<clang::tooling::CompileCommand>
findFixedFlags(llvm::StringRef Folder);

bool isCFamily(const clang::tooling::CompileCommand &Entry);

/// The entries of \p Path, a database or its folder. Their directories and
/// files are absolute.
llvm::Expected<std::vector<clang::tooling::CompileCommand>>
readDatabase(llvm::StringRef Path);

/// Writes \p Folder/compile_commands.json.
llvm::Error
writeDatabase(llvm::ArrayRef<clang::tooling::CompileCommand> Entries,
              llvm::StringRef Folder);

} // namespace gpulambda
