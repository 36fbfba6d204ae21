// Gets each file's result in the cheapest way, on all cores.
#pragma once

#include "CommandLine.h"
#include "driver/run/Analysis.h"

namespace gpulambda {

struct Job {
  TranslatedCommand Command;
  /// Null only for a file that is not wanted, and has no checks.
  const Settings *Config;
  /// If not, it is a part of the program of which the cache may have the facts.
  bool IsWanted;
  Analysis Result;
  bool IsFromCache = false;
  /// The headers that were asked for through it, each with the path by which
  /// it was read; that is empty if it was not.
  std::vector<std::pair<WantedHeader, std::string>> Headers;
};

/// With an \p Overlay, no result comes from the cache or goes there.
void analyseAll(llvm::MutableArrayRef<Job> Jobs, const CommandLine &Options,
                llvm::StringRef Overlay = "");

} // namespace gpulambda
