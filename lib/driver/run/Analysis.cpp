#include "driver/run/Analysis.h"
#include "dialect/commands/Toolchain.h"
#include "driver/commands/Database.h"
#include "driver/run/Transfer.h"
#include "driver/run/WorkerProtocol.h"
#include "support/Failure.h"
#include "support/Lines.h"

using namespace llvm;

namespace gpulambda {

static bool isMissingInclude(const Finding &F) {
  return isCompileError(F) &&
         StringRef(F.Message.Message).contains("file not found");
}

static std::string causeOfGap(ArrayRef<Finding> Findings, StringRef Log) {
  if (const auto *Bad = find_if(Findings, isBadOption); Bad != Findings.end())
    return Bad->Message.Message;
  for (const Finding &F : Findings)
    if (isMissingInclude(F))
      return F.Message.Message +
             "; build the project if the header is generated, or add its "
             "folder with --extra-arg=-I<folder>";
  for (const Finding &F : reverse(Findings))
    if (isCompileError(F))
      return "clang stopped early: " + F.Message.Message;
  return "clang stopped early:\n" + Log.rtrim().str();
}

Expected<WorkerOutput> runOnCommand(const TranslatedCommand &Command,
                                    const Settings &Config,
                                    ArrayRef<std::string> Task,
                                    const ScratchFolder &Scratch,
                                    Limits Bounds) {
  if (Error E = writeDatabase(Command.entry(), Scratch.path()))
    return E;
  std::vector<std::string> Args = Config.Args;
  append_range(Args, Task);
  if (Bounds.HasSpareCore)
    Args.push_back(worker::argument(worker::SpareCoreOption));
  Args.insert(
      Args.end(),
      {"--extra-arg-before=-resource-dir=" + resourceFolder(),
       worker::argument(worker::ScratchOption, Scratch.path()),
       ("--export-fixes=" + Scratch.path() + "/" + worker::ExportedFile).str(),
       "-p", Scratch.path(), Command.File});
  return runWorker(Args, Scratch, Bounds);
}

std::vector<std::string> argumentsFor(const PrecompiledHeaders &Headers) {
  return {
      worker::argument(worker::ContentsOption, Headers.Contents),
      worker::argument(worker::DeviceBinaryOption, Headers.DeviceBinary),
      worker::argument(worker::DeviceContentsOption, Headers.DeviceContents),
      "--extra-arg=-Xclang",
      "--extra-arg=-include-pch",
      "--extra-arg=-Xclang",
      "--extra-arg=" + Headers.Binary};
}

static std::vector<std::string> taskFor(const Settings &Config,
                                        const PrecompiledHeaders *Headers,
                                        StringRef Overlay) {
  std::vector<std::string> Task;
  if (!Overlay.empty())
    Task.push_back(worker::argument(worker::OverlayOption, Overlay));
  if (Config.runsOnlyOurs())
    Task.push_back(worker::argument(worker::OnlyOursOption));
  if (Headers)
    append_range(Task, argumentsFor(*Headers));
  return Task;
}

static Error run(const TranslatedCommand &Command, const Settings &Config,
                 Limits Bounds, const PrecompiledHeaders *Headers,
                 StringRef Overlay, Analysis &Result) {
  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Expected<WorkerOutput> Output = runOnCommand(
      Command, Config, taskFor(Config, Headers, Overlay), *Scratch, Bounds);
  if (Output && Output->Status == worker::FewerHeadersFit) {
    Result.HeadersThatMayFit = linesOf(Scratch->read(worker::TraceFile));
    return Error::success();
  }
  Result.Inputs = Scratch->read(worker::InputsFile);
  Result.UsedPrecompiled = Headers;
  Result.IsHostOnly = !Scratch->read(worker::HostOnlyFile).empty();
  if (Output && Output->Status < worker::Incomplete)
    Result.Facts = Scratch->map(worker::FactsFile);
  // A call of the runtime can be wrong in any file.
  if (Result.IsHostOnly) {
    auto Own = readFindings(Scratch->read(worker::FindingsFile),
                            Command.Directory, true);
    Result.IsHostOnly = !Own || llvm::none_of(*Own, isOurs);
    if (Own && Result.IsHostOnly && Result.Facts)
      copy_if(*Own, std::back_inserter(Result.Findings), isOmission);
    consumeError(Own.takeError());
  }
  // Of the errors in host code, only what they leave out concerns the user.
  if (Result.IsHostOnly && (!Headers || Result.Facts)) {
    consumeError(Output.takeError());
    return Error::success();
  }
  if (!Output)
    return Output.takeError();
  // Errors in the command itself come before any parse, by clang-tidy's export.
  for (const StringRef Name : {worker::ExportedFile, worker::FindingsFile}) {
    auto Read = readFindings(Scratch->read(Name), Command.Directory,
                             Name == worker::FindingsFile);
    if (!Read)
      return Read.takeError();
    append_range(Result.Findings, *Read);
  }
  Result.Log = Output->Err;
  // A failure with nothing to show is a report that could not be written.
  if (Output->Status >= worker::Incomplete ||
      (Output->Status != 0 && Result.Findings.empty())) {
    // What clang made of the code after a missing header is a guess.
    if (any_of(Result.Findings, isMissingInclude))
      erase_if(Result.Findings, isOurs);
    return failure(causeOfGap(Result.Findings, Output->Err));
  }
  return Error::success();
}

Analysis analyse(const TranslatedCommand &Command, const Settings &Config,
                 Limits Bounds, const PrecompiledHeaders *Headers,
                 StringRef Overlay) {
  Analysis Result;
  Error Failed = run(Command, Config, Bounds, Headers, Overlay, Result);
  if (!Failed)
    return Result;
  const bool IsWorthRepeating = Headers && !Failed.isA<TimeLimitError>();
  Result.Gap = toString(std::move(Failed));
  return IsWorthRepeating ? analyse(Command, Config, Bounds, nullptr, Overlay)
                          : Result;
}

} // namespace gpulambda
