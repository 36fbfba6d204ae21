#include "driver/Analysis.h"
#include "driver/Database.h"
#include "driver/Paths.h"
#include "support/Config.h"
#include "support/Failure.h"
#include "clang/Tooling/DiagnosticsYaml.h"

using namespace llvm;
using namespace clang::tooling;

namespace gpulambda {

static void anchorPaths(DiagnosticMessage &Message, StringRef Directory) {
  if (!Message.FilePath.empty())
    Message.FilePath = absolutePath(Message.FilePath, Directory);
  for (FileByteRange &Range : Message.Ranges)
    Range.FilePath = absolutePath(Range.FilePath, Directory);
  StringMap<Replacements> Anchored;
  for (const auto &File : Message.Fix) {
    const std::string Path = absolutePath(File.getKey(), Directory);
    for (const Replacement &R : File.getValue())
      cantFail(Anchored[Path].add(
          {Path, R.getOffset(), R.getLength(), R.getReplacementText()}));
  }
  Message.Fix = std::move(Anchored);
}

static Expected<std::vector<Finding>> readFindings(StringRef Yaml,
                                                   StringRef Directory) {
  TranslationUnitDiagnostics Unit;
  yaml::Input Input(Yaml);
  if (!Yaml.empty())
    Input >> Unit;
  if (Input.error())
    return failure("its findings could not be read back: " +
                   Input.error().message());
  for (Finding &F : Unit.Diagnostics) {
    anchorPaths(F.Message, Directory);
    for (DiagnosticMessage &Note : F.Notes)
      anchorPaths(Note, Directory);
  }
  return std::move(Unit.Diagnostics);
}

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
  Args.insert(Args.end(),
              {"--extra-arg-before=-resource-dir=" GPU_LAMBDA_RESOURCE_DIR,
               "--export-fixes=" + Scratch->path() + "/findings", "-p",
               Scratch->path(), Command.File});
  Expected<WorkerOutput> Output = runWorker(Args, *Scratch, Bounds);
  if (!Output)
    return Output.takeError();
  if (Error E = readFindings(Scratch->read("findings"), Command.Directory)
                    .moveInto(Result.Findings))
    return E;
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
