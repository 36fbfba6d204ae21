// The loops that wait for another thread, or for the device, to change memory.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

class Polling {
public:
  explicit Polling(const Program &P) : P(P) {}

  /// Whether \p LValue is volatile, or a loop around it ends by a test of it
  /// whose outcome the loop itself cannot change.
  bool isPolled(const Expr &LValue);

private:
  ArrayRef<const Expr *> awaitedBy(const Stmt &Loop);

  const Program &P;
  llvm::DenseMap<const Stmt *, SmallVector<const Expr *, 0>> Awaited;
};

} // namespace gpulambda
