// Members that nothing sets, or that point to freed memory whenever no function
// that sets them is running. A use elsewhere is wrong for any object and in any
// order of calls.
#pragma once

#include "analysis/flow/Linker.h"
#include "analysis/flow/Paths.h"

namespace gpulambda::flow {

class DanglingMembers {
public:
  /// Of the value that the member has when the function \p In begins.
  struct Use {
    Key Member;
    FunctionId In;
    StepId Path;
    Side On;
    Problem Is;
    /// A kernel or a copy uses it under no condition.
    bool NeedsMemory;
  };

  /// \p Setter returns with the memory from \p Origin in \p Member. \p Free is
  /// None unless that is certainly freed.
  void leave(Key Member, FunctionId Setter, StepId Origin, StepId Free);
  /// \p Member may hold any memory.
  void leaveUnknown(Key Member) { Fates[Member].MayBeLive = true; }
  /// It holds the host's memory at times, which is nothing for the device.
  void leaveOnHost(Key Member) { Fates[Member].MayBeOnHost = true; }
  void use(const Use &U) { Uses.push_back(U); }
  /// Its uses may be just as dead.
  void setInDeadCode(Key Member) { SetInDeadCode.insert(Member); }
  void absorb(const DanglingMembers &Other);

  /// The members that are used, and not known to be left with live memory.
  llvm::DenseSet<Key> inDoubt() const;

  std::vector<Violation> judge(const Linker &Program, const Paths &Ways) const;
  std::vector<Violation>
  judgeUnset(const Linker &Program, const Paths &Ways,
             llvm::function_ref<bool(Key)> IsNeverSet) const;

private:
  struct Fate {
    /// Of the first setter that leaves it freed.
    StepId Origin = None, Free = None;
    bool MayBeLive = false, MayBeOnHost = false;
    llvm::SmallVector<FunctionId, 1> Setters;
  };

  llvm::DenseMap<Key, Fate> Fates;
  llvm::DenseSet<Key> SetInDeadCode;
  std::vector<Use> Uses;
};

} // namespace gpulambda::flow
