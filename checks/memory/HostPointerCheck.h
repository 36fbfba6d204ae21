#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/host-pointer.md.
class HostPointerCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
