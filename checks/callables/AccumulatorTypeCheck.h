#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/accumulator-type.md.
class AccumulatorTypeCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
