#include "checks/callables/LostWriteCheck.h"
#include "ast/ExecutionSpace.h"
#include "checks/callables/Constness.h"
#include "checks/callables/LostWrites.h"

namespace gpulambda {

static const RegisterCheck<LostWriteCheck>
    Registration("gpu-lambda-lost-write",
                 "A kernel writes its own copy of a variable, and the host "
                 "then reads the original.");

void LostWriteCheck::checkProgram(const Program &P) {
  for (const LambdaExpr *Lambda : P.lambdas()) {
    const CXXRecordDecl &Closure = *Lambda->getLambdaClass();
    if (!Lambda->isMutable() || P.get<Launches>().carrying(&Closure).empty() ||
        !enclosingFunction(Closure) ||
        handlingOf(*Lambda, P).ConstCall.isValid())
      continue;
    for (const auto &[Write, Target, Read] : findLostWrites(*Lambda, P)) {
      if (!isFirstAt(Write->getExprLoc()))
        continue;
      diag(
          Write->getExprLoc(),
          "each thread writes its own copy of %0, so the host never sees this; "
          "write to device memory and copy that back")
          << Target;
      note(Read->getExprLoc(), "the host reads the original here");
      note(Lambda->getBeginLoc(), "copied by this lambda");
    }
  }
}

} // namespace gpulambda
