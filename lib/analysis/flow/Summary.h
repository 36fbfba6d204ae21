// What a function needs of its inputs, and what it does to them.
#pragma once

#include "analysis/flow/Hazard.h"
#include "analysis/flow/States.h"

namespace gpulambda::flow {

/// A use that the function cannot judge, and leaves to its callers.
struct Need {
  /// What is used. In a summary it is one leaf.
  TermId Pointer = Undefined;
  /// The inputs for which the use can happen.
  TermId Reached = True;
  /// Those for which it then certainly is this pointer that is used.
  TermId Certain = True;
  Side On = Side::Host;
  bool IsCode = false;
  /// A launch lies between the function and the use.
  bool HasCrossed = false;
  /// When the code uses the pointer on the other side in its place.
  TermId Instead = False;
  /// It is already held against what is known without the callers.
  bool IsInferred = false;
  /// Where it goes to the other side or to an algorithm. Uses that differ in
  /// this may each need a change of their own.
  StepId Gate = None;
  StepId Path = None;
  llvm::SmallVector<StepId, 0> Others;
};

/// Its terms are its own: each id is an index into Terms.
struct FunctionSummary {
  std::vector<Term> Terms;
  TermId Result = Undefined;
  /// The inputs for which it can return.
  TermId Returns = True;
  /// When it runs unseen code, which may write the variables of other units.
  TermId ForgetsGlobals = False;
  std::vector<Escape> Escapes;
  std::vector<Write> Writes;
  std::vector<Need> Needs;
  /// The sweeps come first.
  std::vector<Sweep> Sweeps;
  std::vector<StateChange> Changes;
  std::vector<Hazard> Hazards;
  /// The parameters that it allocates into, and where.
  llvm::SmallVector<std::pair<uint32_t, StepId>, 0> Lost;
  /// It calls or launches a parameter, so it is worth solving for each.
  bool CallsParameter = false;
};

/// Copies what a caller can observe out of a function's terms and memory.
class SummaryWriter {
public:
  SummaryWriter(Terms &T, TermId Returns);

  FunctionSummary write(TermId Result, const Memory &Contents, States &Marks,
                        std::vector<Need> Needs, std::vector<Hazard> Open) &&;

private:
  TermId keep(TermId Id);
  TermId keepValue(TermId Id) { return keep(T.given(Id, Returns)); }
  TermId keepGuard(TermId Id);
  void keepWrites(TermId Object, const Memory &Contents);
  void keepStates(States &Marks);

  Terms &T;
  const TermId Returns;
  FunctionSummary Made;
  std::vector<TermId> Kept;
  llvm::DenseMap<TermId, TermId> Guards;
  /// The objects that are kept, and whose contents are not yet.
  std::vector<TermId> Pending;
};

/// Reads a summary's terms in those of a caller, at one call.
class Instantiation {
public:
  /// \p Settings are those of a launch. \p Carry extends the path to an
  /// allocation by this call.
  Instantiation(const FunctionSummary &Callee, llvm::ArrayRef<TermId> Arguments,
                llvm::ArrayRef<TermId> Settings, TermId Path, Terms &T,
                Memory &Contents, States &Marks,
                llvm::function_ref<StepId(StepId)> Carry);

  /// Only before the call's effects are applied.
  TermId valueOf(TermId Id);
  TermId conditionOf(TermId Id) { return T.truth(valueOf(Id)); }

  /// The callee's changes and sweeps in these terms, for the caller to apply.
  std::vector<StateChange> changes();
  std::vector<Sweep> sweeps();

  /// Applies the writes, and gives the result.
  TermId apply();

private:
  TermId guardOf(TermId Id);
  TermId translate(const Term &Theirs);
  /// Whether the callee changes this state under another name than \p Own too.
  bool isAliased(TermId Pointer, Aspect Of, TermId Own);

  const FunctionSummary &Callee;
  llvm::ArrayRef<TermId> Arguments, Settings;
  const TermId Path;
  Terms &T;
  Memory &Contents;
  States &Marks;
  /// For each aspect that was asked about: the callee's names of what it
  /// changes.
  std::array<std::optional<llvm::DenseMap<TermId, TermId>>, AspectCount>
      Changed;
  llvm::function_ref<StepId(StepId)> Carry;
  std::vector<TermId> Known;
  llvm::DenseMap<TermId, TermId> Guards;
};

} // namespace gpulambda::flow
