#include "driver/Analysis.h"
#include "driver/Database.h"
#include "driver/Transfer.h"
#include "support/Config.h"
#include "support/Failure.h"

using namespace llvm;

namespace gpulambda {

static std::string causeOfGap(ArrayRef<Finding> Findings, StringRef Log) {
  for (const Finding &F : Findings)
    if (isCompileError(F) &&
        StringRef(F.Message.Message).contains("file not found"))
      return F.Message.Message +
             "; build the project if the header is generated, or add its "
             "folder with --extra-arg=-I<folder>";
  for (const Finding &F : reverse(Findings))
    if (isCompileError(F))
      return "clang stopped early: " + F.Message.Message;
  return "clang stopped early:\n" + Log.rtrim().str();
}

static Error run(const TranslatedCommand &Command, const Settings &Config,
                 Limits Bounds, Analysis &Result) {
  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  if (Error E = writeDatabase(Command.entry(), Scratch->path()))
    return E;
  std::vector<std::string> Args = Config.Args;
  Args.insert(Args.end(), {std::string("--extra-arg-before=-resource-dir=") +
                               GPU_LAMBDA_RESOURCE_DIR,
                           "--export-fixes=" + Scratch->path() + "/findings",
                           "-p", Scratch->path(), Command.File});
  Expected<WorkerOutput> Output = runWorker(Args, *Scratch, Bounds);
  if (!Output)
    return Output.takeError();
  // Errors in the command itself come before any parse, by clang-tidy's export.
  for (const StringRef Suffix : {StringRef(), StringRef(EncodedSuffix)}) {
    auto Read = readFindings(Scratch->read(("findings" + Suffix).str()),
                             Command.Directory, !Suffix.empty());
    if (!Read)
      return Read.takeError();
    append_range(Result.Findings, *Read);
  }
  Result.Log = Output->Err;
  // A failure with nothing to show is a report that could not be written.
  if (Output->Status == WorkerIncomplete ||
      (Output->Status != 0 && Result.Findings.empty()))
    return failure(causeOfGap(Result.Findings, Output->Err));
  return Error::success();
}

Analysis analyse(const TranslatedCommand &Command, const Settings &Config,
                 Limits Bounds) {
  Analysis Result;
  if (Error E = run(Command, Config, Bounds, Result))
    Result.Gap = toString(std::move(E));
  return Result;
}

} // namespace gpulambda
