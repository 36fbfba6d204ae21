// Solves each function once for each side that runs it, callees first.
#pragma once

#include "analysis/flow/DanglingMembers.h"
#include "analysis/flow/Summary.h"
#include <map>
#include <set>

namespace gpulambda::flow {

/// The functions that parameters stand for, by their positions.
using Bindings = llvm::SmallVector<std::pair<uint32_t, Term>, 1>;

/// The memory that a member points to.
struct Holding {
  MemorySpace Space = MemorySpace::Unknown;
  Allocator From = Allocator::Unknown;
  StepId Origin = None;
  /// Only methods put it there, into their own object.
  bool IsOwn = false;
  /// It is put there under an #if that has an #else.
  bool DependsOnBuild = false;
};

class Solver {
public:
  explicit Solver(const Linker &Program)
      : Program(Program),
        Shared(
            new Tables{std::vector<Entry>(Program.definitions().size() * 2)}) {}

  /// Units that are not wanted get only so much work. By default all are.
  /// The result does not depend on \p Threads.
  std::vector<Violation> solve(WantsUnit IsWanted = nullptr,
                               unsigned Threads = 1);

  /// Null for what cannot be solved, such as a call that closes a cycle.
  const FunctionSummary *summaryOf(FunctionId Id, Side On);
  const FunctionSummary *summaryOf(FunctionId Id, Side On,
                                   const Bindings &With);
  /// The same, if it was needed.
  const FunctionSummary *knownSummaryOf(FunctionId Id, Side On) const;

  const Linker &program() const { return Program; }
  Paths &paths() { return Shared->Ways; }
  DanglingMembers &dangling() { return Dangling; }
  void spend(size_t Steps) { Work += Steps; }
  BoundCounts &reached() { return Reached; }

  /// A violation that \p In makes certain.
  void report(const Need &N, StepId Origin, FunctionId In);
  void report(Violation V) { Certain.push_back(std::move(V)); }
  /// One, if \p Member only ever holds the wrong memory.
  void reportIfAlways(const Need &N, Key Member, FunctionId In);
  /// One, if \p Member only ever holds such memory as \p Supposed. For a
  /// missing wait it is enough that it does so at times.
  void reportIfAlways(Violation V, Key Member, Holding Supposed) {
    Suppositions.push_back({std::move(V), Member, Supposed});
  }
  /// One, unless an object of \p Class is seen outside the host's memory.
  void reportUnlessPlaced(const Need &N, Key Class, FunctionId In);
  /// Some function gives \p Member back to that allocator.
  void noteFree(Key Member, Allocator By) { Frees.insert({Member, By}); }
  /// A caller gives the use \p N memory that suits it.
  void excuse(const Need &N);
  /// \p Member may hold such memory.
  void publish(Key Member, Holding Held);
  void publishUnknown(Key Member) {
    publish(Member, {});
    Dangling.leaveUnknown(Member);
  }

private:
  struct Entry {
    bool IsStarted = false;
    std::shared_ptr<FunctionSummary> Summary;
  };
  /// Solvers on several threads have these in common.
  struct Tables {
    std::vector<Entry> Entries;
    Paths Ways;
  };
  struct Candidate {
    Need Use;
    StepId Origin;
    FunctionId In;
    Key Member = 0, Class = 0;
  };
  struct Supposition {
    Violation Follows;
    Key Member;
    Holding Supposed;
  };

  Entry &entryOf(FunctionId Id, Side On) {
    return Shared->Entries[size_t(Id) * 2 + unsigned(On)];
  }
  std::unique_ptr<FunctionSummary> interpret(FunctionId Id, Side On,
                                             const Bindings &With);
  void solveRoot(FunctionId Id);
  void solveRoots(const llvm::SetVector<FunctionId> &Order, size_t First);
  void solveSelfContained(const llvm::SetVector<FunctionId> &Wanted,
                          unsigned Threads);
  void solveKernelsOf(FunctionId Id,
                      const llvm::SetVector<FunctionId> &Outgoing);
  void absorb(Solver &&Part);
  void solveRelated(llvm::SetVector<FunctionId> Order);
  void closeMembers();
  void dropUncalledCandidates();
  Holding holdingOf(Key Member) const {
    return Program.seesAllWriters(Member) ? Members.lookup(Member) : Holding();
  }
  std::optional<Violation> confirm(const Candidate &C);
  std::vector<Violation> confirmHazards();

  const Linker &Program;
  std::shared_ptr<Tables> Shared;
  std::map<std::vector<int64_t>, Entry> Specialised;
  unsigned Depth = 0;
  size_t Work = 0;
  /// Once the wanted units are solved: the functions that no limit on work
  /// stops.
  std::optional<llvm::SetVector<FunctionId>> Exempt;
  BoundCounts Reached;
  std::vector<Candidate> Candidates;
  std::vector<Supposition> Suppositions;
  std::vector<Violation> Certain;
  llvm::DenseMap<Key, Holding> Members;
  /// Those that at some time hold memory which both sides use, and its origin.
  llvm::DenseMap<Key, StepId> EverManaged;
  std::set<std::pair<Key, Allocator>> Frees;
  DanglingMembers Dangling;
  std::set<Location::Position> Excused;
};

} // namespace gpulambda::flow
