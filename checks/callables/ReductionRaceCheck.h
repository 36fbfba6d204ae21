#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/reduction-race.md.
class ReductionRaceCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  bool readsDevicePass() const override { return true; }
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
