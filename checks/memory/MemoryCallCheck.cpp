#include "checks/memory/MemoryCallCheck.h"

namespace gpulambda {

static const RegisterCheck<MemoryCallCheck> Registration(
    "gpu-lambda-memory-call",
    "An allocation, a copy or a fill has a wrong size, direction or argument.");

/// As under "if (sizeof(T) == sizeof(float))", for another T.
static bool isInDeadBranch(const Stmt &Site, const Program &P) {
  for (const Stmt *S = &Site, *Outer = P.parentOf(Site); Outer;
       S = std::exchange(Outer, P.parentOf(*Outer)))
    if (const auto *If = dyn_cast<IfStmt>(Outer);
        If && If->getCond() && !If->getCond()->isValueDependent())
      if (bool Holds = false;
          If->getCond()->EvaluateAsBooleanCondition(Holds, P.context()) &&
          S == (Holds ? If->getElse() : If->getThen()))
        return true;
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
