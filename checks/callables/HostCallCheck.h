#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/host-call.md.
class HostCallCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
