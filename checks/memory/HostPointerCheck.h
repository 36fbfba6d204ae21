#pragma once

#include "checks/memory/MemoryCheck.h"

namespace gpulambda {

/// See docs/checks/host-pointer.md.
class HostPointerCheck : public MemoryCheck {
public:
  using MemoryCheck::MemoryCheck;

private:
  void checkProgram(const Program &P) override;
};

} // namespace gpulambda
