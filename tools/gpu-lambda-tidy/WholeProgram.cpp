#include "WholeProgram.h"
#include "analysis/flow/Dump.h"
#include "checks/memory/FindingWriter.h"
#include "driver/cache/Inputs.h"
#include "driver/run/Transfer.h"
#include "support/DriverCompat.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace gpulambda {
namespace {

/// The units of the jobs that have facts, linked.
class LinkedJobs {
public:
  explicit LinkedJobs(ArrayRef<Job> Jobs) {
    for (const Job &J : Jobs) {
      std::vector<flow::Unit> Read = flow::Unit::deserialise(J.Result.Facts);
      if (Read.empty())
        Missing.push_back(J.Command.File);
      for (flow::Unit &Pass : Read) {
        Units.push_back(&Facts.emplace_back(std::move(Pass)));
        Owners[Units.back()] = &J;
      }
    }
    Linked.emplace(Units, [&](StringRef Name) { return isInDoubt(Name); });
  }

  const flow::Linker &program() const { return *Linked; }
  const Job &jobOf(const flow::Unit &U) const { return *Owners.lookup(&U); }

private:
  /// Whether a file without facts has the last word of \p Name in its text.
  bool isInDoubt(StringRef Name) {
    const auto IsPart = [](char C) { return isAsciiIdentifierContinue(C); };
    for (const StringRef File : std::exchange(Missing, {}))
      if (const auto Text = llvm::MemoryBuffer::getFile(File))
        for (StringRef Rest = (*Text)->getBuffer(); !Rest.empty();) {
          Rest = Rest.drop_until(IsPart);
          Words.insert(Rest.take_while(IsPart));
          Rest = Rest.drop_while(IsPart);
        }
    return Words.contains(
        Name.substr(Name.rfind(':') + 1).ltrim('~').take_while(IsPart));
  }

  std::deque<flow::Unit> Facts;
  std::vector<const flow::Unit *> Units;
  llvm::DenseMap<const flow::Unit *, const Job *> Owners;
  std::vector<StringRef> Missing;
  llvm::StringSet<> Words;
  std::optional<flow::Linker> Linked;
};

/// clang-tidy as it is set up for one file, with its filters, and no parse.
class Tidy {
public:
  Tidy(const LinkedJobs &All, const flow::Unit &Own, const Job &J,
       const tidy::ClangTidyGlobalOptions &Global)
      : All(All), Own(Own),
        Context(std::make_unique<tidy::DefaultOptionsProvider>(
            Global, J.Config->Options)),
        Files(FileSystemOptions{J.Command.Directory}) {
    compat::connect(Context, Reports.Engine);
    Context.setCurrentFile(J.Command.File);
    Sources.setMainFileID(open(J.Command.File, /*IsMain=*/true));
  }

  FindingWriter &writer() { return Writer; }

  std::vector<Finding> filter(const MemoryFinding &F) {
    Writer.write(F, Context);
    return takeFindings(Consumer, Files.getFileSystemOpts().WorkingDir);
  }

private:
  FileID open(StringRef Path, bool IsMain) {
    const auto [Known, IsNew] = Opened.try_emplace(Path);
    if (const OptionalFileEntryRef File = Files.getOptionalFileRef(Path);
        IsNew && File)
      Known->second = Sources.createFileID(
          *File,
          IsMain ? SourceLocation()
                 : Sources.getLocForStartOfFile(Sources.getMainFileID()),
          SrcMgr::C_User);
    return Known->second;
  }

  SourceLocation locate(flow::Location At) {
    // A header filter is held against the name by which the file was included.
    const FileID File = At ? open(At.In == &Own ? At.includedAs() : At.file(),
                                  At.file() == All.jobOf(*At.In).Command.File)
                           : FileID();
    return File.isValid() && At->Offset <= Sources.getFileIDSize(File)
               ? Sources.getComposedLoc(File, At->Offset)
               : SourceLocation();
  }

  const LinkedJobs &All;
  const flow::Unit &Own;
  tidy::ClangTidyContext Context;
  tidy::ClangTidyDiagnosticConsumer Consumer{Context};
  compat::Diagnostics Reports{Consumer};
  FileManager Files;
  SourceManager Sources{Reports.Engine, Files};
  llvm::StringMap<FileID> Opened;
  FindingWriter Writer{Sources,
                       [this](flow::Location At) { return locate(At); }};
};

ProgramAnalysis solve(ArrayRef<Job> Jobs, const CommandLine &Options) {
  const LinkedJobs All(Jobs);
  flow::Solver Solved(All.program());
  const std::vector<flow::Violation> Violations =
      Solved.solve([&](const flow::Unit &U) { return All.jobOf(U).IsWanted; });

  tidy::ClangTidyGlobalOptions Global;
  // The workers have complained if it is not valid.
  std::ignore = tidy::parseLineFilter(Options.LineFilter, Global);
  std::map<const flow::Unit *, Tidy> Tidies;
  const auto TidyOf = [&](const flow::Unit &U) -> Tidy & {
    return Tidies.try_emplace(&U, All, U, All.jobOf(U), Global).first->second;
  };
  const auto Wants = [&](StringRef Check, const flow::Unit &U) {
    return llvm::is_contained(All.jobOf(U).Config->EnabledChecks, Check);
  };
  const auto Silences = [&](StringRef Check, flow::Location At) {
    return TidyOf(*At.In).writer().isSilenced(Check, At);
  };
  ProgramAnalysis Result{{}, Solved.reached()};
  for (const MemoryFinding &F : describe(Violations, {Wants, Silences}))
    if (llvm::any_of(F.Units, [&](const flow::Unit *U) {
          return All.jobOf(*U).IsWanted;
        }))
      llvm::append_range(Result.Findings,
                         TidyOf(*F.Story.front().At.In).filter(F));
  for (const flow::Unit *U : All.program().units())
    Result.Reached += U->Notes.Reached;
  return Result;
}

/// Empty if it is not known what some job's facts depend on.
std::vector<std::string> stampsOf(ArrayRef<Job> Jobs) {
  InputChecker Files;
  std::vector<std::string> Stamps;
  for (const Job &J : Jobs) {
    if (!J.Result.Facts.empty() && J.Result.Stamp.empty())
      return {};
    Stamps.push_back((J.IsWanted ? "wanted " : "") +
                     (J.Result.Facts.empty()
                          ? Files.digestOfFile(J.Command.File)
                          : J.Result.Stamp));
  }
  return Stamps;
}

} // namespace

ProgramAnalysis analyseProgram(ArrayRef<Job> Jobs, const CommandLine &Options) {
  const std::vector<std::string> Stamps = stampsOf(Jobs);
  if (Options.CacheFolder.empty() || Stamps.empty())
    return solve(Jobs, Options);
  Store Cache(Options.CacheFolder, Options.CacheBytes);
  if (std::optional<ProgramAnalysis> Kept = findProgram(Cache, Stamps))
    return std::move(*Kept);
  ProgramAnalysis Result = solve(Jobs, Options);
  keepProgram(Cache, Stamps, Result);
  return Result;
}

size_t dumpProgram(ArrayRef<Job> Jobs, StringRef Name) {
  const LinkedJobs All(Jobs);
  flow::Solver Solved(All.program());
  Solved.solve();
  return flow::dump(Solved, Name, llvm::outs());
}

} // namespace gpulambda
