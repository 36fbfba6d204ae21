#include "checks/memory/MemoryCallCheck.h"
#include "analysis/PathTests.h"

namespace gpulambda {

static const RegisterCheck<MemoryCallCheck> Registration(
    "gpu-lambda-memory-call",
    "An allocation, a copy or a fill has a wrong size, direction or argument.");

/// The outcome of the test, if \p S is an "if" on a constant.
static std::optional<bool> fixedOutcomeOf(const Stmt *S, const Program &P) {
  const auto *If = dyn_cast_or_null<IfStmt>(S);
  bool Holds = false;
  return If && If->getCond() && !If->getCond()->isValueDependent() &&
                 If->getCond()->EvaluateAsBooleanCondition(Holds, P.context())
             ? std::optional(Holds)
             : std::nullopt;
}

/// As "if (sizeof(T) != sizeof(U)) fail();" does, for types of different sizes.
static bool rejectsTypes(const Stmt *S, const Program &P) {
  return fixedOutcomeOf(S, P) == true && !cast<IfStmt>(S)->getElse() &&
         (testOfExit(*S) || sizeofBehind(cast<IfStmt>(S)->getCond()));
}

/// As under "if (sizeof(T) == sizeof(float))", for another T.
static bool isInDeadBranch(const Stmt &Site, const Program &P) {
  for (const Stmt *S = &Site, *Outer = P.parentOf(Site); Outer;
       S = std::exchange(Outer, P.parentOf(*Outer))) {
    if (const std::optional<bool> Holds = fixedOutcomeOf(Outer, P);
        Holds && S == (*Holds ? cast<IfStmt>(Outer)->getElse()
                              : cast<IfStmt>(Outer)->getThen()))
      return true;
    if (isa<CompoundStmt>(Outer) &&
        std::any_of(
            Outer->child_begin(), llvm::find(Outer->children(), S),
            [&](const Stmt *Earlier) { return rejectsTypes(Earlier, P); }))
      return true;
  }
  return false;
}

void MemoryCallCheck::report(const MaybeMistake &Found) {
  if (!Found ||
      !isFirstAt(Found->Cause.isValid() ? Found->Cause : Found->Warning.At))
    return;
  diag(Found->Warning.At, "%0") << Found->Warning.Text << Found->Warning.Edits;
  if (Found->Note)
    note(Found->Note->At, "%0") << Found->Note->Text << Found->Note->Edits;
}

void MemoryCallCheck::checkProgram(const Program &P) {
  for (const CallSite &C : P.calls()) {
    const auto ReportIfLive = [&](const MaybeMistake &Found) {
      if (Found && !isInDeadBranch(*C.Site, P))
        report(Found);
    };
    if (const std::optional<MemoryCall> Written = asMemoryCall(C, P))
      for (MemoryCallTest *Test :
           {wrongSizeof, mismatchedEnds, unscaledTerm, unscaledOffset,
            scaledDestination, scaledSource, overrun, missingDestination,
            missingSource, wrongFill, pointerAsResult, directionAsOffset,
            pointerAsArray, bytesAsRows, pitchOnHost, sameEnds,
            sizeOfOtherBuffer, overwrittenCopy, scaledTwice})
        ReportIfLive(Test(C, *Written, P));
    for (CallTest *Test :
         {missingKernelArgument, missingOutput, mixedRange, onlySizeQuery,
          bytesAsDimension, scaledArgument, pitchAsStride})
      ReportIfLive(Test(C, P));
  }
  reportFlow(MemoryCallRule, P);
}

} // namespace gpulambda
