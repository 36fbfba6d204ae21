#pragma once

#include "checks/ModelCheck.h"
#include "checks/callables/Restrictions.h"

namespace gpulambda {

/// See docs/checks/nvcc-restriction.md.
class NvccRestrictionCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
  void report(const LambdaExpr &Lambda, const Violation &Broken,
              const Program &P);
  void checkConversions(const Program &P);
};

} // namespace gpulambda
