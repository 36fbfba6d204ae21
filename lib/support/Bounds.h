// Every limit that can cost a finding. docs/design.md has a row for each, and
// the summary of a run says how often each was reached.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <array>

namespace gpulambda {

enum class Bound : uint8_t {
  FunctionWork,
  ValueCases,
  PointerDepth,
  ObjectWrites,
  SummaryEffects,
  SummaryNeeds,
  CallTargets,
  IndirectDepth,
  WrittenFrames,
  WrittenSteps,
  NeedConditions,
  GuessedEffects,
  OtherFilesWork,
  SummaryStates,
  SummaryHazards,
  PointsToWork,
};

struct BoundInfo {
  llvm::StringLiteral Name;
  unsigned Limit;
};

/// In the order of Bound.
inline constexpr std::array<BoundInfo, 16> Bounds = {{
    {"function-work", 500000},
    {"value-cases", 128},
    {"pointer-depth", 8},
    {"object-writes", 256},
    {"summary-effects", 512},
    {"summary-needs", 512},
    {"call-targets", 16},
    {"indirect-depth", 64},
    {"written-frames", 16},
    {"written-steps", 256},
    {"need-conditions", 32},
    {"guessed-effects", 16},
    {"other-files-work", 3000000},
    {"summary-states", 256},
    {"summary-hazards", 256},
    {"points-to-work", 10000000},
}};

constexpr unsigned limitOf(Bound B) {
  return Bounds[static_cast<size_t>(B)].Limit;
}

/// How often each bound was reached.
struct BoundCounts {
  std::array<uint32_t, Bounds.size()> Counts{};

  void count(Bound B) { ++Counts[static_cast<size_t>(B)]; }
  /// Whether \p Amount is beyond \p B, which is then counted.
  bool exceeds(Bound B, size_t Amount) {
    if (Amount <= limitOf(B))
      return false;
    count(B);
    return true;
  }
  void operator+=(const BoundCounts &Other) {
    for (size_t I = 0; I < Counts.size(); ++I)
      Counts[I] += Other.Counts[I];
  }
};

} // namespace gpulambda
