// Installed libraries that are built on a known one, as Cabana is on Kokkos.
#pragma once

#include "ast/Syntax.h"
#include "llvm/ADT/DenseMap.h"

namespace gpulambda {

/// Nothing describes them, so their code is analysed as the project's is.
class DependentLibraries {
public:
  /// \p D is in a system header.
  bool declare(const Decl &D);

private:
  /// Whether the unit has a library that others are built on.
  bool HasBase = false;
  llvm::DenseMap<FileID, bool> Verdicts;
};

/// The same, with a memory that lasts as long as the AST.
bool isOfDependentLibrary(const Decl &D);

} // namespace gpulambda
