// Kernels that set up an array of objects often load an element, set it, and
// store it back. The load is then no read of data.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

class OverwrittenLocals {
public:
  explicit OverwrittenLocals(const Program &P) : P(P) {}

  /// Whether \p Owner may set its variable \p Local before anything reads it:
  /// it assigns to a member and reads none, or a library does, as curand_init.
  bool has(const VarDecl &Local, const FunctionDecl &Owner);

private:
  struct Uses {
    bool IsSetByLibrary = false, HasMemberSet = false, HasMemberRead = false;
  };

  void note(const Expr &Name, Uses &Of) const;

  const Program &P;
  llvm::DenseSet<const FunctionDecl *> Searched;
  llvm::DenseMap<const VarDecl *, Uses> Locals;
};

} // namespace gpulambda
