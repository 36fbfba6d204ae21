#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/ref-capture.md.
class RefCaptureCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  void checkProgram(const Program &P) override;
  void checkCaptures(const LambdaExpr &Lambda, const Program &P);
};

} // namespace gpulambda
