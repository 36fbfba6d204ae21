// Precompiled library headers, shared between files and between runs.
#pragma once

#include "driver/cache/HeaderPlan.h"
#include "driver/cache/Inputs.h"
#include "driver/cache/Store.h"
#include "driver/run/Analysis.h"

namespace gpulambda {

/// What decides how \p Command parses, but for the file and its folder.
std::vector<std::string> parseSettingsOf(const TranslatedCommand &Command,
                                         const Settings &Config);

struct HeaderSet {
  /// None if the headers do not compile on their own.
  std::optional<PrecompiledHeaders> Files;
  /// The entry that says what they were made from.
  std::string InputsKey;
};

/// The sets of headers that go with one set of flags.
class SharedHeaders {
public:
  SharedHeaders(const TranslatedCommand &Command, const Settings &Config,
                Store &Cache, InputChecker &Inputs);

  /// The same for all commands that may share.
  static std::string groupOf(const TranslatedCommand &Command,
                             const Settings &Config);

  const SearchPath &searchPath() const { return Dirs; }

  /// The headers that \p File does include, of \p Lines. Where conditions
  /// decide, the preprocessor tells, once for all files with those lines.
  HeaderList openingOf(const TranslatedCommand &File, const IncludeLines &Lines,
                       Limits Bounds) const;

  /// As planHeaders, but an opening keeps the set that it was once given.
  std::vector<std::optional<HeaderList>> plan(llvm::ArrayRef<Demand> Demands,
                                              IncludeScanner &Scanner);

  /// Takes the set from the cache, or makes it.
  HeaderSet obtain(const HeaderList &Headers, Limits Bounds) const;

private:
  std::string setKey(HeaderList Headers) const;
  std::optional<HeaderSet> load(const HeaderList &Headers) const;
  void build(const HeaderList &Headers, Limits Bounds) const;

  const TranslatedCommand &Command;
  const Settings &Config;
  Store &Cache;
  InputChecker &Inputs;
  const SearchPath Dirs;
  const std::string Group;
};

} // namespace gpulambda
