#pragma once

#include "checks/ModelCheck.h"
#include "checks/callables/HostQueries.h"

namespace gpulambda {

/// See docs/checks/device-return-type.md.
class DeviceReturnTypeCheck : public ModelCheck {
public:
  DeviceReturnTypeCheck(StringRef Name, tidy::ClangTidyContext *Context);
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override;

private:
  void checkProgram(const Program &P) override;
  void report(ArrayRef<const HostQuery *> Queries, const Program &P);

  const bool PreferFunctor;
};

} // namespace gpulambda
