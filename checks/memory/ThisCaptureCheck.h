#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/this-capture.md.
class ThisCaptureCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
