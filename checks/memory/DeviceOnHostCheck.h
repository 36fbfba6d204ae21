#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/device-on-host.md.
class DeviceOnHostCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
