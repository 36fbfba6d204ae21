#pragma once

#include "checks/ModelCheck.h"
#include "checks/sycl/KernelProperties.h"

namespace gpulambda {

/// See docs/checks/sycl-properties.md.
class SyclPropertiesCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

private:
  void checkProgram(const Program &P) override;
  void reportArgument(const SyclLaunch &L, const Fix &Edits, const Program &P);
  void reportGetter(const SyclLaunch &L, const Getter &Broken,
                    const Program &P);
  void reportWrapper(const SyclLaunch &L, ArrayRef<HiddenKernel> Hidden,
                     Fix Edits, const Program &P);
  void reportReduction(const SyclLaunch &L, const Getter &Ignored);

  /// Where a forwarding get() is already added by a fix.
  llvm::DenseSet<SourceLocation> Forwarded;
};

} // namespace gpulambda
