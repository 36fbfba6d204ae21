#pragma once

#include "analysis/DeviceCode.h"
#include "checks/ModelCheck.h"
#include "checks/memory/Mistake.h"

namespace gpulambda {

/// A check that has a MemoryRule.
class MemoryCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

protected:
  /// Reports what the flow analysis finds for \p Rule in this unit, unless the
  /// unit's facts go to an analysis of the whole program.
  void reportFlow(const MemoryRule &Rule, const Program &P);

  /// Notes the further uses of one mistake, and the way from the host to the
  /// first.
  void noteUses(ArrayRef<DeviceUse> Uses, const Program &P);
};

/// \p Uses in one group for each key, each place once.
std::vector<SmallVector<DeviceUse, 1>>
groupUses(ArrayRef<DeviceUse> Uses,
          llvm::function_ref<SourceLocation(const DeviceUse &)> KeyOf);

} // namespace gpulambda
