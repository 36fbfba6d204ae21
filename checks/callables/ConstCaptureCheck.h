#pragma once

#include "checks/ModelCheck.h"
#include "checks/callables/Constness.h"

namespace gpulambda {

/// See docs/checks/const-capture.md.
class ConstCaptureCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
  void checkWrites(const LambdaExpr &Lambda, const Program &P);
  void checkMutable(const LambdaExpr &Lambda, const Program &P);
  void noteConstCall(const Handling &How);
};

} // namespace gpulambda
