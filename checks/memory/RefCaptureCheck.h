#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/ref-capture.md.
class RefCaptureCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
  void checkCaptures(const LambdaExpr &Lambda, const Program &P);
};

} // namespace gpulambda
