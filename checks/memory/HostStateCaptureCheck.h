#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/host-state-capture.md.
class HostStateCaptureCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  bool readsDevicePass() const override { return true; }
  void checkProgram(const Program &P) override;
  void reportObject(ArrayRef<DeviceUse> Uses, const Program &P);
  void checkCopiedCallables(ArrayRef<DeviceUse> Reported, const Program &P);
  void checkMatXTensors(const Program &P);
};

} // namespace gpulambda
