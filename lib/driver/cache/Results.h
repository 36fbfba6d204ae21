// The findings and facts of files that were analysed before.
#pragma once

#include "driver/cache/Inputs.h"
#include "driver/cache/Store.h"
#include "driver/run/Analysis.h"

namespace gpulambda {

/// May be used from several threads.
class ResultCache {
public:
  ResultCache(Store &Cache, InputChecker &Inputs)
      : Cache(Cache), Inputs(Inputs) {}

  /// None unless all that the analysis read is as it was.
  std::optional<Analysis> find(const TranslatedCommand &Command,
                               const Settings &Config);

  /// Only a whole analysis is kept, and gets a stamp. \p SharedInputsKey names
  /// the inputs of the precompiled headers that it used.
  void keep(const TranslatedCommand &Command, const Settings &Config,
            Analysis &Result, llvm::StringRef SharedInputsKey);

private:
  std::string keyOf(const TranslatedCommand &Command, const Settings &Config);
  bool areSharedInputsUnchanged(llvm::StringRef Key);

  Store &Cache;
  InputChecker &Inputs;
  std::mutex Guard;
  llvm::StringMap<bool> SharedVerdicts;
};

} // namespace gpulambda
