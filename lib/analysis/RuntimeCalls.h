// What the project's calls of the CUDA runtime do to its memory.
#pragma once

#include "analysis/Places.h"
#include "llvm/ADT/DenseSet.h"

namespace gpulambda {

class RuntimeCalls {
public:
  explicit RuntimeCalls(const Program &P);

  /// Whether the project may have registered the host memory of \p Host.
  bool mayBeRegistered(const Place &Host) const;

  /// Whether the bytes of a polymorphic host object are copied to \p Target.
  bool getsHostVTable(const Place &Target) const {
    return VTableCopies.contains(Target.Origin);
  }

private:
  void addRegistered(const Place &Made);
  void addCopy(const CallSite &Copy, Places &Values);

  llvm::DenseSet<SourceLocation> Registered;
  llvm::DenseSet<SourceLocation> VTableCopies;
  bool RegistersUnknown = false;
  /// A container that is a member has no one origin to compare.
  bool RegistersContainer = false;
};

} // namespace gpulambda
