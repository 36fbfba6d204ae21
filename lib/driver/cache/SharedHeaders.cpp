#include "driver/cache/SharedHeaders.h"
#include "driver/run/WorkerProtocol.h"
#include "support/Lines.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace gpulambda {

namespace {
/// The lines of a set's entry: three keys, and then its headers.
enum Line : uint8_t { InputsLine, BinaryLine, ContentsLine, FirstHeaderLine };
} // namespace

/// What changes a parse from outside its command.
static std::vector<std::string> additionsTo(const Settings &Config) {
  std::vector<std::string> Parts;
  copy_if(Config.Args, std::back_inserter(Parts), [](StringRef Arg) {
    return Arg.ltrim('-').starts_with("extra-arg");
  });
  if (const auto &Before = Config.Options.ExtraArgsBefore)
    Parts.push_back("before " + textOf(*Before));
  if (const auto &After = Config.Options.ExtraArgs)
    Parts.push_back("after " + textOf(*After));
  for (const StringRef Name : {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"})
    if (const std::optional<std::string> Value = sys::Process::GetEnv(Name))
      Parts.push_back(Name.str() + "=" + *Value);
  return Parts;
}

std::vector<std::string> parseSettingsOf(const TranslatedCommand &Command,
                                         const Settings &Config) {
  std::vector<std::string> Parts = Command.Flags;
  append_range(Parts, additionsTo(Config));
  return Parts;
}

std::string SharedHeaders::groupOf(const TranslatedCommand &Command,
                                   const Settings &Config) {
  std::vector<std::string> Parts = parseSettingsOf(Command, Config);
  // The additions may hold relative paths too.
  if (SearchPath(Command).DependsOnDirectory || !additionsTo(Config).empty())
    Parts.push_back(Command.Directory);
  return keyFor(Parts);
}

SharedHeaders::SharedHeaders(const TranslatedCommand &Command,
                             const Settings &Config, Store &Cache,
                             InputChecker &Inputs)
    : Command(Command), Config(Config), Cache(Cache), Inputs(Inputs),
      Dirs(Command), Group(groupOf(Command, Config)) {}

std::string SharedHeaders::setKey(HeaderList Headers) const {
  if (all_of(Headers, isOrderFree))
    sort(Headers);
  return "set-" + Group + "-" + keyFor(Headers);
}

HeaderList SharedHeaders::openingOf(const TranslatedCommand &File,
                                    const IncludeLines &Lines,
                                    Limits Bounds) const {
  if (Lines.Certain == Lines.Possible)
    return Lines.Certain;
  const std::string Key = "trace-" + keyFor({Group, textOf(Lines.Possible)});
  if (const std::optional<std::string> Kept = Cache.read(Key))
    return linesOf(*Kept);
  const std::optional<ScratchFolder> Scratch =
      expectedToOptional(ScratchFolder::create());
  if (!Scratch)
    return {};
  const std::optional<WorkerOutput> Output = expectedToOptional(runOnCommand(
      File, Config, ("--" + worker::TraceOption).str(), *Scratch, Bounds));
  if (!Output || Output->Status != 0)
    return {};
  const std::string Names = Scratch->read(worker::TraceFile);
  Cache.write(Key, Names);
  return linesOf(Names);
}

std::vector<std::optional<HeaderList>>
SharedHeaders::plan(ArrayRef<Demand> Demands, IncludeScanner &Scanner) {
  auto ChoiceKey = [&](const Demand &D) {
    return "choice-" + keyFor({Group, textOf(D.Opening)});
  };
  HeaderScale Scale(Dirs, Command.IsCuda, Scanner);
  std::vector<std::optional<HeaderList>> Plan(Demands.size());
  std::vector<Demand> New;
  std::vector<size_t> Places;
  for (const auto &[Index, D] : enumerate(Demands))
    if (const std::optional<std::string> Choice = Cache.read(ChoiceKey(D))) {
      Plan[Index] = linesOf(*Choice);
    } else if (Command.IsCuda || Scale.reachesGpuLibrary(D.Opening)) {
      New.push_back(D);
      Places.push_back(Index);
    }
  if (New.empty())
    return Plan;

  std::vector<HeaderList> Ready;
  for (const std::string &Key : Cache.keysStartingWith("set-" + Group))
    if (const std::optional<std::string> Entry = Cache.read(Key))
      if (const auto Lines = linesOf(*Entry); !Lines[BinaryLine].empty())
        Ready.emplace_back(Lines.begin() + FirstHeaderLine, Lines.end());
  for (auto [Index, Headers] : zip(Places, planHeaders(New, Ready, Scale))) {
    if (Headers)
      Cache.write(ChoiceKey(Demands[Index]), textOf(*Headers));
    Plan[Index] = std::move(Headers);
  }
  return Plan;
}

std::optional<HeaderSet> SharedHeaders::load(const HeaderList &Headers) const {
  const std::optional<std::string> Entry = Cache.read(setKey(Headers));
  if (!Entry)
    return std::nullopt;
  const std::vector<std::string> Lines = linesOf(*Entry);
  const std::optional<std::string> Sources = Cache.read(Lines[InputsLine]);
  if (!Sources || !Inputs.areUnchanged(*Sources))
    return std::nullopt;
  if (Lines[BinaryLine].empty())
    return HeaderSet();
  const auto Binary = Cache.findFile(Lines[BinaryLine]);
  const auto Contents = Cache.findFile(Lines[ContentsLine]);
  if (!Binary || !Contents)
    return std::nullopt;
  return HeaderSet{PrecompiledHeaders{*Binary, *Contents}, Lines[InputsLine]};
}

void SharedHeaders::build(const HeaderList &Headers, Limits Bounds) const {
  std::optional<ScratchFolder> Scratch =
      expectedToOptional(ScratchFolder::create());
  if (!Scratch || !Cache.isWritable())
    return;
  TranslatedCommand Empty = Command;
  Empty.File = installedPath("include/gpu_lambda_empty.h");
  // The project's .clang-tidy files do not reach to that file.
  Settings Explicit = Config;
  erase_if(Explicit.Args,
           [](StringRef Arg) { return Arg.ltrim('-').starts_with("config"); });
  Explicit.Args.push_back("--config=" + Config.Dump);
  std::string Task = ("--" + worker::PrecompileOption + "=\n").str();
  for (const std::string &Name : Headers)
    Task += "#include <" + Name + ">\n";
  // If this fails, so will the files, each with its own report.
  const std::optional<WorkerOutput> Output =
      expectedToOptional(runOnCommand(Empty, Explicit, Task, *Scratch, Bounds));
  const std::string Sources = Scratch->read(worker::InputsFile);
  if (!Output || Sources.empty() ||
      (Output->Status != 0 && Output->Status != worker::HeadersDoNotFit))
    return;

  std::vector<std::string> Lines = {"inputs-" + digestOf(Sources), "", ""};
  if (Output->Status == 0) {
    const auto Binary = MemoryBuffer::getFile(
        Scratch->path() + "/" + worker::PrecompiledFile, false, false);
    const auto BinaryKey =
        Binary ? Cache.addFile((*Binary)->getBuffer()) : std::nullopt;
    const auto ContentsKey = Cache.addFile(Scratch->read(worker::ContentsFile));
    if (!BinaryKey || !ContentsKey)
      return;
    Lines[BinaryLine] = *BinaryKey;
    Lines[ContentsLine] = *ContentsKey;
  }
  append_range(Lines, Headers);
  if (Cache.write(Lines[InputsLine], Sources))
    Cache.write(setKey(Headers), textOf(Lines));
}

HeaderSet SharedHeaders::obtain(const HeaderList &Headers,
                                Limits Bounds) const {
  if (std::optional<HeaderSet> Kept = load(Headers))
    return *Kept;
  build(Headers, Bounds);
  return load(Headers).value_or(HeaderSet());
}

} // namespace gpulambda
