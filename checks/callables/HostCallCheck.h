#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/host-call.md.
class HostCallCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  bool readsDevicePass() const override { return true; }
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
