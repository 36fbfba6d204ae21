#pragma once

#include "checks/ModelCheck.h"
#include "checks/kokkos/Slices.h"

namespace gpulambda {

/// See docs/checks/subview-rank.md.
class SubviewRankCheck : public ModelCheck {
public:
  SubviewRankCheck(StringRef Name, tidy::ClangTidyContext *Context);
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override;

private:
  void checkProgram(const Program &P) override;
  void reportArgumentCount(const Slice &S, const Program &P);
  void reportRank(const Slice &S, const Destination &To, const Program &P);
  void reportKokkos29(const Slice &S, const Program &P);

  const bool SupportKokkos29;
};

} // namespace gpulambda
