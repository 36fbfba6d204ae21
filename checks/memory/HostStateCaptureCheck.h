#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/host-state-capture.md.
class HostStateCaptureCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
  void reportObject(ArrayRef<const DeviceUse *> Uses, const Program &P);
  void checkMatXTensors(const Program &P);
};

} // namespace gpulambda
