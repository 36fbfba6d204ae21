#include "Schedule.h"
#include "driver/cache/Results.h"
#include "driver/cache/SharedHeaders.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/WithColor.h"
#include <list>

using namespace llvm;

namespace gpulambda {
namespace {

/// Files that use one set of precompiled headers.
struct Batch {
  Batch(const SharedHeaders &Group, HeaderList Names)
      : Group(Group), Names(std::move(Names)) {}

  /// Waits if another thread is making them.
  const HeaderSet &headers(Limits Bounds) {
    std::call_once(Once, [&] { Obtained = Group.obtain(Names, Bounds); });
    return Obtained;
  }

  const SharedHeaders &Group;
  const HeaderList Names;
  std::vector<Job *> Jobs;
  std::once_flag Once;
  HeaderSet Obtained;
};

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
    if (keepsResults())
      takeFromCache();
    formBatches();
    analyseRest();
    if (showsProgress())
      errs() << "\r\033[K";
    Cache.trim();
    if (const std::string Problem = Cache.problem(); !Problem.empty())
      WithColor::warning(errs(), "gpu-lambda-tidy")
          << "cannot write to the cache " << Problem
          << "; name another folder with --cache-dir, or use --no-cache\n";
  }

private:
  bool usesCache() const { return !Options.CacheFolder.empty(); }
  bool keepsResults() const { return usesCache() && Overlay.empty(); }
  bool showsProgress() const { return errs().is_displayed() && !Options.Quiet; }

  void takeFromCache() {
    for (Job &J : Jobs)
      Pool.async([&] {
        if (!J.Config)
          return;
        if (std::optional<Analysis> Kept = Results.find(J.Command, *J.Config)) {
          J.Result = std::move(*Kept);
          J.IsFromCache = true;
          noteDone(J);
        }
      });
    Pool.wait();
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
    // When few files have changed, they are being edited, and will come again.
    constexpr size_t FewFiles = 4, EditsExpected = 8;
    const size_t ParsesEach = Wanted - Done <= FewFiles ? EditsExpected : 1;
    IncludeScanner Scanner;
    for (const auto &[Flags, Members] : ByFlags)
      batchGroup(Members, ParsesEach, Scanner);
    Batches.sort([](const Batch &A, const Batch &B) {
      return A.Jobs.size() > B.Jobs.size();
    });
  }

  void batchGroup(ArrayRef<Job *> Members, size_t ParsesEach,
                  IncludeScanner &Scanner) {
    SharedHeaders &Group = Groups.emplace_back(
        Members.front()->Command, *Members.front()->Config, Cache, Inputs);
    std::map<HeaderList, std::vector<Job *>> ByOpening;
    for (Job *J : Members)
      ByOpening[openingOf(J->Command, Group.searchPath(), Scanner)].push_back(
          J);
    std::vector<Demand> Demands;
    Demands.reserve(ByOpening.size());
    for (const auto &[Opening, Files] : ByOpening)
      Demands.push_back({Opening, Files.size() * ParsesEach});

    std::map<HeaderList, Batch *> ByHeaders;
    for (const auto &[Headers, Files] :
         zip(Group.plan(Demands, Scanner), make_second_range(ByOpening))) {
      if (Headers && !ByHeaders.count(*Headers))
        ByHeaders[*Headers] = &Batches.emplace_back(Group, *Headers);
      append_range(Headers ? ByHeaders[*Headers]->Jobs : Alone, Files);
    }
  }

  /// Headers are made a little ahead of their files: early enough that no core
  /// waits, and late enough that a small cache still holds them.
  void analyseRest() {
    auto Next = Batches.begin();
    auto PrepareNext = [&] {
      if (Next != Batches.end())
        Pool.async([this, &B = *Next++] { B.headers(Options.Bounds); });
    };
    for (unsigned I = 0; I < Pool.getMaxConcurrency(); ++I)
      PrepareNext();
    for (Job *J : Alone)
      Pool.async([this, J] { analyseOne(*J, {}); });
    for (Batch &B : Batches) {
      PrepareNext();
      for (Job *J : B.Jobs)
        Pool.async(
            [this, J, &B] { analyseOne(*J, B.headers(Options.Bounds)); });
    }
    Pool.wait();
  }

  void analyseOne(Job &J, const HeaderSet &Headers) {
    J.Result = analyse(J.Command, *J.Config, Options.Bounds,
                       Headers.Files ? &*Headers.Files : nullptr, Overlay);
    if (keepsResults())
      Results.keep(J.Command, *J.Config, J.Result, Headers.InputsKey);
    noteDone(J);
  }

  void noteDone(Job &J) {
    for (auto &[Header, ReadAs] : J.Headers)
      ReadAs = findAmongInputs(Header.Path, J.Result.Inputs);
    // They are large, and a project has many files.
    std::string().swap(J.Result.Inputs);
    const std::scoped_lock Lock(Terminal);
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
  std::mutex Terminal;
  const size_t Wanted = count_if(Jobs, std::mem_fn(&Job::IsWanted));
  size_t Done = 0;
  DefaultThreadPool Pool;
};

} // namespace

void analyseAll(MutableArrayRef<Job> Jobs, const CommandLine &Options,
                StringRef Overlay) {
  Schedule(Jobs, Options, Overlay).run();
}

} // namespace gpulambda
