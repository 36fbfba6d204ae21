// What the checks of the flow analysis share: its violations, as they word
// them. Nothing here needs an AST, so a whole program is reported as one unit
// is.
#pragma once

#include "analysis/flow/Paths.h"
#include "analysis/lowering/Lowering.h"

namespace gpulambda {

/// What a fix does. The fixes are made with the facts, before it is known which
/// is needed.
enum FixKind : uint8_t {
  CopyMembers,
  CopyObject,
  AddDevicePolicy,
  UseCudaFree,
  UseCudaFreeHost,
  UseFree,
  UseDelete,
  UseArrayDelete,
  CountToBytes,
  CopyToDevice,
  CopyToHost,
  SwapEnds,
  DropAddress,
  WaitAfter,
  FillMirror,
};

/// A warning or a note.
struct Remark {
  flow::Location At;
  std::string Text;
  std::vector<flow::Edit> Edits;
  /// The unit that the edits are of.
  const flow::Unit *Edited = nullptr;

  /// It is left out if its line is shown already.
  bool IsOptional = false;

  /// Takes that fix of those for \p Owner. False if there is none.
  bool takeFix(flow::Location Owner, FixKind Kind);
};

/// A warning, and then its notes.
using Remarks = SmallVector<Remark, 4>;

/// Puts the fix on the warning if \p IsSafe, and else on a note that says \p
/// Action.
void addFix(Remarks &Story, flow::Location Owner, FixKind Kind, bool IsSafe,
            const Twine &Action);

/// Moves the warning's fix, if any, to a note.
void demoteFix(Remarks &Story, StringRef Doubt);

/// Where the use leaves the project for an installed library, or else its end.
flow::Location lastOwnStep(const flow::Violation &V);

/// Moves a warning out of an installed library, to the project's call of it.
/// False if there is none.
bool moveToProject(Remarks &Story, const flow::Violation &V);

/// Notes the end of \p Way with \p AtEnd, and the calls that lead there.
void noteWay(Remarks &Into, const flow::Path &Way, const Twine &AtEnd);

/// Where a mistake is shown.
struct Anchor {
  flow::Location At;
  /// Of the way to the use.
  size_t Step = 0;
  /// The function that is called or launched there; empty at the use itself,
  /// and within a lambda.
  StringRef Callee;
  /// What the memory is called there, in quotes.
  std::string Subject;
};

/// The step that goes over to the device; for a use on the host, the last.
size_t crossingOf(const flow::Violation &V);

/// Where the side that uses the memory first gets hold of it.
inline flow::Location holderOf(const flow::Violation &V) {
  return V.Use[crossingOf(V)].Via;
}

/// Where the host names a variable of the device, if that is the memory.
inline flow::Location symbolOf(const flow::Violation &V) {
  return !V.Origin.empty() &&
                 V.Origin.back().At.role() == flow::Role::SymbolAddress
             ? V.Origin.back().At
             : flow::Location();
}

/// The places that can show \p V, the best first: where it crosses, unless a
/// helper only hands on what it is given.
SmallVector<Anchor> anchorsOf(const flow::Violation &V);

/// The violations that one change mends.
struct Mistake {
  SmallVector<const flow::Violation *, 1> All;
  Anchor Shown;

  const flow::Violation &first() const { return *All.front(); }
  /// Each way to a use, the first's first.
  SmallVector<const flow::Path *> uses() const;

  /// \p Warning, and notes that tell where the memory comes from and goes to.
  Remarks tell(Remark Warning, StringRef AtUse) const;
  void noteOrigin(Remarks &Into) const;
  void noteUses(Remarks &Into, StringRef AtUse) const;
};

/// A check's part in the flow analysis.
struct MemoryRule {
  using Key = std::pair<flow::Location::Position, flow::Location::Position>;

  StringRef Check;
  bool (*Matches)(const flow::Violation &);
  /// Empty if the check has found the mistake in the AST.
  Remarks (*Describe)(const Mistake &);
  /// Violations with one key are one mistake. Those without go by their memory.
  std::optional<Key> (*KeyOf)(const flow::Violation &) = nullptr;
  /// The fixes for a lambda or a call, in case it turns out to be wrong.
  NumberedFixes (*FixesFor)(const Expr &, const Program &) = nullptr;
};

extern const MemoryRule DeviceOnHostRule, HostCallRule, HostPointerRule,
    HostStateCaptureRule, RefCaptureRule, ThisCaptureRule, ViewSpaceRule;
extern const MemoryRule DanglingMemoryRule, LaunchConfigRule, MemoryCallRule,
    StaleDataRule;

/// How a sentence about an index that goes too far ends.
std::string beyondItsEnd(const flow::Violation &V);

/// \p Name in quotes, or \p Otherwise if it is empty.
std::string quoted(StringRef Name, StringRef Otherwise = "this");

} // namespace gpulambda
