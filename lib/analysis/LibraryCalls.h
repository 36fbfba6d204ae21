// The project's functions that a library's device code calls, such as the
// operator< of what it sorts.
#pragma once

#include "ast/Program.h"
#include <map>

namespace gpulambda {

class LibraryCalls {
public:
  explicit LibraryCalls(const Program &P) : P(P) {}

  /// Those that \p LibraryFunction certainly reaches on the device, with no
  /// other function of the project between.
  ArrayRef<const FunctionDecl *> reachedBy(const FunctionDecl &LibraryFunction);

private:
  const Program &P;
  std::map<const FunctionDecl *, llvm::SmallSetVector<const FunctionDecl *, 1>>
      Reached;
};

} // namespace gpulambda
