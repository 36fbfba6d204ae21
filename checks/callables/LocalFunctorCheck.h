#pragma once

#include "checks/ModelCheck.h"

namespace gpulambda {

/// See docs/checks/local-functor.md.
class LocalFunctorCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
