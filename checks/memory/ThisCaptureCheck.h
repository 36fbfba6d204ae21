#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/this-capture.md.
class ThisCaptureCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
