#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/stale-data.md.
class StaleDataCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  void checkProgram(const Program &P) override;
  void checkMirrors(const FunctionDecl &F, const Program &P);
  void checkResults(const FunctionDecl &F, const Program &P);
  void checkSharedMemory(const FunctionDecl &F, const Program &P);
};

} // namespace gpulambda
