// Judges the hazards of one function: each is right, wrong, or left to the
// callers.
#pragma once

#include "analysis/flow/Memory.h"
#include "analysis/flow/Solver.h"

namespace gpulambda::flow {

class Hazards {
public:
  Hazards(Solver &Whole, FunctionId Id, Side On, Terms &T, Memory &Contents)
      : Whole(Whole), Id(Id), On(On), T(T), Contents(Contents) {}

  /// \p H is in this function's terms. Its path is made only if it is needed.
  void add(Hazard H, llvm::function_ref<StepId()> MakePath);
  /// The function itself makes \p Mark, on the paths on which \p Reached holds.
  void noteCause(TermId Mark, TermId Reached) { Causes[Mark] = Reached; }
  /// The same for work on the device, which stays a cause whatever follows it.
  void noteWork(TermId Mark, TermId Reached) { Works[Mark] = Reached; }
  void renameWork(TermId Old, TermId New) { noteWork(New, Works.lookup(Old)); }
  /// What runs when \p Reached holds may never return.
  void mayEndBranch(TermId Reached);
  /// A cause from \p First on may be what ends its loop.
  void mayEndLoop(TermId First);
  /// A loop whose bounds are unknown is entered if \p Condition holds.
  void noteLoop(TermId Condition) { Loops.push_back(Condition); }
  /// The first term of the round of a loop that stands for all after the first.
  /// A test of its counter may wait until an older state has changed.
  TermId FirstOfLaterRound = Undefined;
  /// The first term of the outermost loop, within it.
  TermId FirstOfLoop = Undefined;

  /// The device writes to \p Pointer when \p Expected holds.
  void noteWrite(TermId Pointer, TermId Expected);
  /// Reports the uses that are wrong whenever they run, whatever guards them.
  void finish();
  std::vector<Hazard> takeOpen() { return std::move(Open); }

private:
  /// When the operands are wrong, and when they still may be.
  struct Outlook {
    TermId Wrong = False, MayBeWrong = False;
    Verdict First;
    llvm::SmallVector<TermId, 5> FirstLeaves;
  };

  Outlook weigh(const Hazard &H);
  TermId expectedSince(const Hazard &H, TermId Cause, bool IsOpen);
  bool mayBeRegistered(TermId Pointer, const Hazard &H);
  bool picksCallee(TermId Condition);
  bool isPickedByMode(const Hazard &H);
  bool isWrongAfterLoops(TermId Reached, TermId Wrong);
  void report(Hazard H, const Outlook &Found, bool IsAlways,
              llvm::function_ref<StepId()> MakePath);
  void reportUninitialised(Hazard H, llvm::function_ref<StepId()> MakePath);
  bool followsItsCause(const Hazard &H, TermId Reached, const Outlook &Found);
  void suppose(const Hazard &H, TermId Reached,
               llvm::function_ref<StepId()> MakePath);
  void supposeFreed(const Hazard &H);
  std::optional<Violation> describe(const Hazard &H, const Outlook &Found);

  Solver &Whole;
  const FunctionId Id;
  const Side On;
  Terms &T;
  Memory &Contents;
  std::vector<Hazard> Open;
  llvm::MapVector<TermId, TermId> Causes;
  llvm::DenseMap<TermId, TermId> Works;
  llvm::SmallVector<TermId> Loops;
  /// By buffer: when the device is expected to have read it.
  llvm::DenseMap<TermId, TermId> Reads;
  using Use = std::pair<uint64_t, unsigned>;
  Use useOf(const Hazard &H) const;
  /// The wrong uses behind a test that may be a guard, and those that are right
  /// at times.
  llvm::MapVector<Use, Violation> Guarded;
  llvm::DenseSet<Use> Right;
  /// By a hash of the kind and the operands: when those that are open happen.
  llvm::DenseMap<uint64_t, llvm::SmallVector<TermId, 2>> Known;
};

} // namespace gpulambda::flow
