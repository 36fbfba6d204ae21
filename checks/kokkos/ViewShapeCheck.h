#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/view-shape.md.
class ViewShapeCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
