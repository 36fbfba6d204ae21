#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/launch-config.md.
class LaunchConfigCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  void checkProgram(const Program &P) override;
  void checkSharedUnit(const Call &Launch, const Expr &Bytes, const Program &P);
  void checkCoverage(const CUDAKernelCallExpr &Launch, const Program &P);
  void checkRounding(const Expr &Grid, const Program &P);
  void checkSharedArrays(const FunctionDecl &Kernel, const Program &P);
  void checkCommas(const Expr &Size, const Program &P);
  void checkAxis(const Call &Launch, const Expr &Size, unsigned Axis,
                 StringRef Of, int64_t Limit, const Program &P);
};

} // namespace gpulambda
