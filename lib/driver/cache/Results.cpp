#include "driver/cache/Results.h"
#include "driver/cache/SharedHeaders.h"
#include "driver/run/Transfer.h"

using namespace llvm;

namespace gpulambda {

/// Stands for the findings of a file without GPU code.
static constexpr StringLiteral HostOnlyMark = "host-only";

std::string ResultCache::keyOf(const TranslatedCommand &Command,
                               const Settings &Config) {
  std::vector<std::string> Parts = parseSettingsOf(Command, Config);
  append_range(Parts, Config.Args);
  // With the file's text in the key, each branch of a project keeps its entry.
  Parts.insert(Parts.end(), {Config.Dump, Command.Directory, Command.File,
                             Inputs.digestOfFile(Command.File)});
  return "result-" + keyFor(Parts);
}

bool ResultCache::areSharedInputsUnchanged(StringRef Key) {
  const std::scoped_lock Lock(Guard);
  auto [Verdict, IsNew] = SharedVerdicts.try_emplace(Key, false);
  if (IsNew)
    if (const std::optional<std::string> Shared = Cache.read(Key))
      Verdict->second = Inputs.areUnchanged(*Shared);
  return Verdict->second;
}

std::optional<Analysis> ResultCache::find(const TranslatedCommand &Command,
                                          const Settings &Config) {
  const std::string Key = keyOf(Command, Config);
  const std::optional<std::string> Entry = Cache.read(Key);
  if (!Entry)
    return std::nullopt;
  const auto [SharedKey, Later] = StringRef(*Entry).split('\n');
  const auto [FactsKey, Rest] = Later.split('\n');
  // Each input ends in a null, and YAML holds none.
  auto [OwnInputs, Yaml] = Rest.rsplit('\0');
  if (!Inputs.areUnchanged(OwnInputs) ||
      (!SharedKey.empty() && !areSharedInputsUnchanged(SharedKey)))
    return std::nullopt;
  Analysis Result;
  Result.Stamp = Key + digestOf(*Entry);
  if (!FactsKey.empty() && !(Result.Facts = Cache.findFile(FactsKey)))
    return std::nullopt;
  Result.Inputs = OwnInputs;
  Result.IsHostOnly = Yaml.consume_front(HostOnlyMark);
  if (errorToBool(readFindings(Yaml, Command.Directory, /*IsEncoded=*/true)
                      .moveInto(Result.Findings)))
    return std::nullopt;
  return Result;
}

void ResultCache::keep(const TranslatedCommand &Command, const Settings &Config,
                       Analysis &Result, StringRef SharedInputsKey) {
  if (!Result.Gap.empty() || Result.Inputs.empty())
    return;
  const std::string Key = keyOf(Command, Config);
  const std::optional<std::string> FactsKey =
      Result.Facts ? Cache.addFile(Result.Facts->getBuffer()) : "";
  if (!FactsKey)
    return;
  const std::string Entry =
      (Result.UsedPrecompiled ? SharedInputsKey.str() : "") + '\n' + *FactsKey +
      '\n' + Result.Inputs + (Result.IsHostOnly ? HostOnlyMark.str() : "") +
      encodeFindings(Result.Findings);
  Result.Stamp = Key + digestOf(Entry);
  Cache.write(Key, Entry);
}

} // namespace gpulambda
