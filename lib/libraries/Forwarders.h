// The project's functions that only pass their parameters on to one allocation,
// copy or free of a runtime, and check its status.
#pragma once

#include "libraries/Runtime.h"

namespace gpulambda {

class Forwarders {
public:
  explicit Forwarders(const Program &P) : P(P) {}

  /// What a description of \p F would say; empty unless it is one of them.
  RuntimeFunction describe(const FunctionDecl &F);

private:
  RuntimeFunction read(const FunctionDecl &Definition);
  bool findWork(const Stmt *S, SmallVectorImpl<Call> &Work);
  bool isIdle(const FunctionDecl &F);

  const Program &P;
  llvm::DenseMap<const FunctionDecl *, RuntimeFunction> Described;
  llvm::DenseMap<const FunctionDecl *, bool> Idle;
};

} // namespace gpulambda
