#include "Schedule.h"
#include "Messages.h"
#include "driver/cache/OwnHeaders.h"
#include "driver/cache/Results.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include <list>

using namespace llvm;

namespace gpulambda {
namespace {

/// Files that use one set of precompiled headers.
struct Batch {
  Batch(SharedHeaders &Group, SetName Name, Batch *Base = nullptr)
      : Group(Group), Name(std::move(Name)), Base(Base) {}

  /// Waits if another thread is making them.
  const HeaderSet &headers(Limits Bounds) {
    std::call_once(Once, [&] {
      Obtained =
          Group.obtain(Name, Base ? &Base->headers(Bounds) : nullptr, Bounds);
    });
    return Obtained;
  }

  SharedHeaders &Group;
  const SetName Name;
  /// That of the libraries, if this one has the project's own headers too.
  Batch *const Base;
  std::vector<Job *> Jobs;
  std::once_flag Once;
  HeaderSet Obtained;
};

using JobsByOpening = std::map<HeaderList, std::vector<Job *>>;

bool mayUsePrecompiled(const Job &J) {
  return J.Config->runsOnlyOurs() &&
         !is_contained(J.Command.Flags, "-include-pch");
}

class Schedule {
public:
  Schedule(MutableArrayRef<Job> Jobs, const CommandLine &Options,
           StringRef Overlay)
      : Jobs(Jobs), Options(Options), Overlay(Overlay),
        Cache(Options.CacheFolder, Options.CacheBytes), Results(Cache, Inputs),
        Pool(hardware_concurrency(Options.Jobs)) {}

  void run() {
    takeFromCache(/*AreWanted=*/true);
    Pool.wait();
    if (2 * (Wanted - Done) <= Pool.getMaxConcurrency())
      for (const Job &J : Jobs)
        if (J.IsWanted && !J.IsFromCache && Scanner.namesArch(J.Command))
          OnTwoCores.insert(&J);
    // When few files have changed, they are being edited, and will come again.
    constexpr size_t FewFiles = 4;
    AreEdited = Wanted - Done <= FewFiles;
    formBatches();
    analyseBatches();
    IsLastRound = true;
    for (auto &[Group, Files] : Misfits)
      batchGroup(*Group, Files);
    analyseBatches();
    if (showsProgress())
      errs() << "\r\033[K";
    Cache.trim();
    if (const std::string Problem = Cache.problem(); !Problem.empty())
      printWarning("cannot write to the cache " + Problem +
                   "; name another folder with --cache-dir, or use --no-cache");
  }

private:
  bool usesCache() const { return !Options.CacheFolder.empty(); }
  bool keepsResults() const { return usesCache() && Overlay.empty(); }
  bool showsProgress() const { return errs().is_displayed() && !Options.Quiet; }

  void takeFromCache(bool AreWanted) {
    for (Job &J : Jobs)
      if (keepsResults() && J.Config && J.IsWanted == AreWanted)
        Pool.async([&] {
          if (std::optional<Analysis> Kept =
                  Results.find(J.Command, *J.Config)) {
            J.Result = std::move(*Kept);
            J.IsFromCache = true;
            noteDone(J);
          }
        });
  }

  void formBatches() {
    std::map<std::string, std::vector<Job *>> ByFlags;
    for (Job &J : Jobs)
      if (J.IsFromCache || !J.IsWanted)
        continue;
      else if (usesCache() && mayUsePrecompiled(J))
        ByFlags[SharedHeaders::groupOf(J.Command, *J.Config)].push_back(&J);
      else
        Alone.push_back(&J);
    for (const auto &[Flags, Members] : ByFlags) {
      SharedHeaders &Group =
          Groups.emplace_back(Members.front()->Command,
                              *Members.front()->Config, Cache, Inputs, Scanner);
      batchGroup(Group, sortByOpening(Members, Group));
    }
  }

  JobsByOpening sortByOpening(ArrayRef<Job *> Members, SharedHeaders &Group) {
    struct Alike {
      std::vector<Job *> Jobs;
      HeaderList Opening;
    };
    std::map<HeaderList, Alike> ByLines;
    for (Job *J : Members) {
      IncludeLines Lines =
          includeLinesOf(J->Command, Group.searchPath(), Scanner);
      Alike &Files = ByLines[Lines.Possible];
      Files.Jobs.push_back(J);
      if (Files.Jobs.size() > 1)
        continue;
      if (std::optional<HeaderList> Known = Group.knownOpening(Lines))
        Files.Opening = std::move(*Known);
      else
        Pool.async([this, J, &Group, &Files, Lines = std::move(Lines)] {
          Files.Opening = Group.traceOpening(J->Command, Lines, Options.Bounds);
        });
    }
    Pool.wait();
    JobsByOpening ByOpening;
    for (const Alike &Files : make_second_range(ByLines))
      append_range(ByOpening[Files.Opening], Files.Jobs);
    return ByOpening;
  }

  void batchGroup(SharedHeaders &Group, const JobsByOpening &ByOpening) {
    std::vector<Demand> Demands;
    Demands.reserve(ByOpening.size());
    for (const auto &[Opening, Files] : ByOpening)
      Demands.push_back(
          {Opening, Files.size() * (AreEdited ? EditsExpected : 1)});

    std::map<HeaderList, Batch *> ByHeaders;
    for (const auto &[Headers, Files] :
         zip(Group.plan(Demands), make_second_range(ByOpening))) {
      if (Headers && !ByHeaders.count(*Headers))
        ByHeaders[*Headers] = &Batches.emplace_back(Group, SetName{*Headers});
      append_range(Headers ? ByHeaders[*Headers]->Jobs : Alone, Files);
    }
  }

  /// Moves those files of \p Base that gain by it to batches with own headers.
  std::list<Batch> split(Batch &Base) {
    std::vector<std::pair<const TranslatedCommand *, const Settings *>> Files;
    Files.reserve(Base.Jobs.size());
    for (const Job *J : Base.Jobs)
      Files.emplace_back(&J->Command, J->Config);
    std::list<Batch> Parts;
    std::map<HeaderList, Batch *> ByHeaders = {{{}, &Base}};
    for (const auto &[J, Own] :
         zip(std::exchange(Base.Jobs, {}),
             Planner.plan(Files, Base.Group, Base.Name.Libraries,
                          AreEdited && !IsLastRound))) {
      Batch *&Part = ByHeaders[Own.value_or(HeaderList())];
      if (!Part)
        Part = &Parts.emplace_back(Base.Group,
                                   SetName{Base.Name.Libraries, *Own}, &Base);
      Part->Jobs.push_back(J);
    }
    return Parts;
  }

  /// The parts of a batch come after the next batch, when their base is made.
  void splitBatches() {
    std::list<Batch> Parts;
    for (auto B = Batches.begin(); B != Batches.end();) {
      std::list<Batch> Later = split(*B);
      Batches.splice(++B, Parts);
      Parts = std::move(Later);
    }
    Batches.splice(Batches.end(), Parts);
  }

  /// Headers are made a little ahead of their files: early enough that no core
  /// waits, and late enough that a small cache still holds them.
  void analyseBatches() {
    Batches.sort([](const Batch &A, const Batch &B) {
      return A.Jobs.size() > B.Jobs.size();
    });
    // An overlay may change the project's headers.
    if (Overlay.empty())
      splitBatches();
    auto Next = Batches.begin();
    auto PrepareNext = [&] {
      if (Next != Batches.end())
        Pool.async([this, &B = *Next++] { B.headers(Options.Bounds); });
    };
    for (unsigned I = 0; I < Pool.getMaxConcurrency(); ++I)
      PrepareNext();
    for (Job *J : largestFirst(Alone))
      Pool.async([this, J] { analyseOne(*J, nullptr); });
    for (Batch &B : Batches) {
      PrepareNext();
      for (Job *J : largestFirst(B.Jobs))
        Pool.async([this, J, &B] { analyseOne(*J, &B); });
    }
    if (!IsLastRound)
      takeFromCache(/*AreWanted=*/false);
    Pool.wait();
    Batches.clear();
    Alone.clear();
  }

  /// So that a long parse is seldom left to run alone at the end.
  ArrayRef<Job *> largestFirst(MutableArrayRef<Job *> Files) {
    stable_sort(Files, [&](const Job *A, const Job *B) {
      return Scanner.outlineOf(A->Command.File).Bytes >
             Scanner.outlineOf(B->Command.File).Bytes;
    });
    return Files;
  }

  /// Puts \p J off until the second round, if there is one to come.
  bool retry(Job &J, const Batch &B, const HeaderList &Fewer) {
    const std::scoped_lock Lock(Guard);
    if (!IsLastRound)
      Misfits[&B.Group][Fewer].push_back(&J);
    return !IsLastRound;
  }

  void analyseOne(Job &J, Batch *B) {
    Limits Bounds = Options.Bounds;
    Bounds.HasSpareCore = OnTwoCores.contains(&J);
    const HeaderSet Headers = B ? B->headers(Options.Bounds) : HeaderSet();
    if (B && B->Base && !Headers.Files)
      return analyseOne(J, B->Base);
    if (B && !Headers.Files && !all_of(B->Name.Libraries, isOrderFree)) {
      // An unknown library may need the project's headers or macros.
      HeaderList Known = B->Name.Libraries;
      erase_if(Known, std::not_fn(isOrderFree));
      if (retry(J, *B, Known))
        return;
    }
    J.Result = analyse(J.Command, *J.Config, Bounds,
                       Headers.Files ? &*Headers.Files : nullptr, Overlay);
    if (B && B->Base) {
      // A compile error is likely to be mended soon.
      if (!J.Result.UsedPrecompiled &&
          none_of(J.Result.Findings, isCompileError))
        Planner.noteMisfit(J.Command, B->Group, B->Name);
      if (J.Result.HeadersThatMayFit)
        return analyseOne(J, B->Base);
      J.Result.UsedOwnHeaders = J.Result.UsedPrecompiled;
      if (J.Result.UsedOwnHeaders && !J.Result.Inputs.empty())
        J.Result.Inputs += Headers.OwnInputs;
    }
    if (B && J.Result.HeadersThatMayFit) {
      if (!retry(J, *B, *J.Result.HeadersThatMayFit))
        analyseOne(J, nullptr);
      return;
    }
    J.Result.UsedFewerHeaders = IsLastRound && J.Result.UsedPrecompiled;
    if (keepsResults())
      Results.keep(J.Command, *J.Config, J.Result, Headers.InputsKey);
    noteDone(J);
  }

  void noteDone(Job &J) {
    for (auto &[Header, ReadAs] : J.Headers)
      ReadAs = findAmongInputs(Header.Path, J.Result.Inputs);
    // They are large, and a project has many files.
    std::string().swap(J.Result.Inputs);
    const std::scoped_lock Lock(Guard);
    Done += J.IsWanted;
    if (showsProgress())
      errs() << "\r\033[K[" << Done << "/" << Wanted << "] "
             << sys::path::filename(J.Command.File);
  }

  MutableArrayRef<Job> Jobs;
  const CommandLine &Options;
  const StringRef Overlay;
  Store Cache;
  InputChecker Inputs;
  ResultCache Results;
  std::list<SharedHeaders> Groups;
  std::list<Batch> Batches;
  /// The files that are parsed whole.
  std::vector<Job *> Alone;
  /// The files that their first set did not fit.
  MapVector<SharedHeaders *, JobsByOpening> Misfits;
  bool IsLastRound = false;
  IncludeScanner Scanner;
  OwnHeaderPlanner Planner{Cache, Inputs, Scanner};
  std::mutex Guard;
  const size_t Wanted = count_if(Jobs, std::mem_fn(&Job::IsWanted));
  size_t Done = 0;
  /// The files whose device pass is parsed beside their host pass.
  SmallPtrSet<const Job *, 4> OnTwoCores;
  bool AreEdited = false;
  DefaultThreadPool Pool;
};

} // namespace

void analyseAll(MutableArrayRef<Job> Jobs, const CommandLine &Options,
                StringRef Overlay) {
  Schedule(Jobs, Options, Overlay).run();
}

} // namespace gpulambda
