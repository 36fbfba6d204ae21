#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/device-on-host.md.
class DeviceOnHostCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
