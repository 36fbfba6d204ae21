// Turns the violations of a unit or of a program into findings.
#pragma once

#include "analysis/lowering/Lowering.h"
#include "checks/memory/Mistake.h"

namespace gpulambda {

struct MemoryFinding {
  StringRef Check;
  Remarks Story;
  /// The units that have a part in it.
  SmallVector<const flow::Unit *, 2> Units;
};

/// What the user has asked for.
struct Audience {
  llvm::function_ref<bool(StringRef Check, const flow::Unit &)> Wants;
  /// Whether a NOLINT for the check holds at the place.
  llvm::function_ref<bool(StringRef Check, flow::Location)> Silences;
};

std::vector<MemoryFinding> describe(ArrayRef<flow::Violation> Violations,
                                    const Audience &For);

/// With the fixes that the checks may come to offer.
std::vector<LoweredUnit> lowerWithFixes(const Program &P);

} // namespace gpulambda
