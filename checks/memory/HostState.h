// The host's objects and variables that device code names.
#pragma once

#include "analysis/DeviceCode.h"

namespace gpulambda {

struct HostStateUses {
  /// The subject is the class.
  std::vector<DeviceUse> Objects;
  /// The subject is the variable.
  std::vector<DeviceUse> Globals;
};

/// Leaves out an object that a lambda reaches through its captured "this" or
/// by reference, unless \p ThroughThis or \p ThroughReferences.
HostStateUses findHostState(const Program &P, bool ThroughThis,
                            bool ThroughReferences);

} // namespace gpulambda
