#include "Fixing.h"
#include "FixTrial.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "driver/report/Rewriting.h"
#include "support/Paths.h"

using namespace llvm;

namespace gpulambda {
namespace {

class FixRun {
public:
  FixRun(const FixRequest &Request, const CommandLine &Options, Sources &Files)
      : Request(Request), Options(Options), Files(Files),
        Trial(Request.Jobs, Options) {}

  Expected<FixOutcome> run() && {
    if (Error E = admit(plan()))
      return E;
    Expected<FixedFiles> Fixed = textsWith({});
    if (!Fixed)
      return Fixed.takeError();
    if (std::optional<Gap> Failed = deliver(*Fixed))
      Outcome.Unwritten.push_back(std::move(*Failed));
    else
      Outcome.Fixed = Passed.size();
    return std::move(Outcome);
  }

private:
  bool mayEdit(StringRef File) {
    const std::string Path = realPath(File);
    const auto [Known, IsNew] = Editable.try_emplace(Path, true);
    if (!IsNew)
      return Known->second;
    Error Problem = checkUnchangedSince(Request.Start, Path);
    if (!Problem && !Options.Diff)
      Problem = checkWritable(Path);
    Known->second = !Problem;
    if (Problem)
      Outcome.Unwritten.push_back({Path, toString(std::move(Problem))});
    return Known->second;
  }

  /// Without those that overlap another, or cannot be written whole.
  std::vector<PlannedFix> plan() {
    std::set<std::pair<StringRef, unsigned>> OfProgram;
    for (const Finding &F : Request.OfProgram)
      OfProgram.emplace(F.Message.FilePath, F.Message.FileOffset);
    std::vector<PlannedFix> All;
    Fixer Taken(Files);
    for (const Finding &F : Request.Findings)
      if (const auto *Edits = clang::tidy::getFixIt(F, Options.FixNotes);
          Edits &&
          all_of(Edits->keys(),
                 [&](StringRef File) { return mayEdit(File); }) &&
          Taken.add(*Edits, false))
        All.push_back(
            {&F, Edits,
             OfProgram.count({F.Message.FilePath, F.Message.FileOffset}) > 0});
    return All;
  }

  Expected<FixedFiles> textsWith(ArrayRef<PlannedFix> More) {
    Fixer Edits(Files);
    for (const ArrayRef<PlannedFix> Part : {ArrayRef(Passed), More})
      for (const PlannedFix &Plan : Part)
        Edits.add(*Plan.Edits, /*Cleanup=*/!isOurs(*Plan.For));
    return Edits.apply(find_if(Request.Jobs, std::mem_fn(&Job::IsWanted))
                           ->Config->Options.FormatStyle.value_or("none"));
  }

  /// One parse serves for all, unless some fail; halving then finds those.
  Error admit(ArrayRef<PlannedFix> Tried) {
    if (Tried.empty())
      return Error::success();
    Expected<FixedFiles> Fixed = textsWith(Tried);
    if (!Fixed)
      return Fixed.takeError();
    Expected<std::string> Objection = Trial.objectionTo(Tried, *Fixed);
    if (!Objection)
      return Objection.takeError();
    if (Objection->empty()) {
      append_range(Passed, Tried);
    } else if (Tried.size() == 1) {
      const Finding &F = *Tried.front().For;
      Outcome.Withheld.push_back(
          {F.Message.FilePath,
           Files.position(F.Message.FilePath, F.Message.FileOffset).Line,
           "the fix for " + F.DiagnosticName + " was not applied, since " +
               *Objection});
    } else {
      if (Error E = admit(Tried.take_front(Tried.size() / 2)))
        return E;
      return admit(Tried.drop_front(Tried.size() / 2));
    }
    return Error::success();
  }

  std::optional<Gap> deliver(const FixedFiles &Fixed) {
    for (const std::string &Path : make_first_range(Fixed))
      if (Error E = checkUnchangedSince(Request.Start, Path))
        return Gap{Path, toString(std::move(E))};
    if (!Options.Diff)
      return replaceFiles(Fixed, Files);
    const std::string Root = repositoryRoot();
    for (const auto &[Path, File] : Fixed)
      if (Error E = printPatch(Path, File.Text, Root))
        return Gap{Path, toString(std::move(E))};
    return std::nullopt;
  }

  const FixRequest &Request;
  const CommandLine &Options;
  Sources &Files;
  FixTrial Trial;
  StringMap<bool> Editable;
  std::vector<PlannedFix> Passed;
  FixOutcome Outcome;
};

} // namespace

Expected<FixOutcome> applyFixes(const FixRequest &Request,
                                const CommandLine &Options, Sources &Files) {
  if (Request.Findings.empty())
    return FixOutcome();
  return FixRun(Request, Options, Files).run();
}

} // namespace gpulambda
