#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/view-space.md.
class ViewSpaceCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
  void reportAccesses(const Program &P);
  void reportCopies(const Program &P);
};

} // namespace gpulambda
