#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/arch-dependent.md.
class ArchDependentCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
  void checkLambda(const LambdaExpr &Lambda, const Program &P);
  void checkLaunch(const Launch &L, const Program &P);
};

} // namespace gpulambda
