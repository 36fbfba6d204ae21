// Gets each file's result in the cheapest way, on all cores.
#pragma once

#include "CommandLine.h"
#include "driver/run/Analysis.h"

namespace gpulambda {

struct Job {
  TranslatedCommand Command;
  const Settings *Config;
  Analysis Result;
  bool IsFromCache = false;
};

void analyseAll(llvm::MutableArrayRef<Job> Jobs, const CommandLine &Options);

} // namespace gpulambda
