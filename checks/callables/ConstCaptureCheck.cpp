#include "checks/callables/ConstCaptureCheck.h"
#include "analysis/CaptureWrites.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "checks/callables/Annotations.h"

namespace gpulambda {

static const RegisterCheck<ConstCaptureCheck> Registration(
    "gpu-lambda-const-capture",
    "A kernel lambda writes through a by-value capture, which is const.");

static bool isKernelLambda(const LambdaExpr &Lambda, const Handling &How) {
  return How.IsLaunched || annotationOf(*Lambda.getCallOperator()).Device;
}

void ConstCaptureCheck::checkProgram(const Program &P) {
  for (const LambdaExpr *Lambda : P.lambdas()) {
    if (Lambda->isMutable())
      checkMutable(*Lambda, P);
    else
      checkWrites(*Lambda, P);
  }
}

void ConstCaptureCheck::noteConstCall(const Handling &How) {
  if (How.ConstCaller)
    note(How.ConstCall, "'%0' calls the lambda as const")
        << displayName(*How.ConstCaller);
  else if (How.ConstCall.isValid())
    note(How.ConstCall, "the lambda is called as const here");
}

void ConstCaptureCheck::checkWrites(const LambdaExpr &Lambda,
                                    const Program &P) {
  const std::vector<ConstWrite> Writes = findConstWrites(Lambda, P);
  if (Writes.empty())
    return;
  const Handling How = handlingOf(*P.formsOf(Lambda).front(), P);
  if (!isKernelLambda(Lambda, How) || !isFirstAt(Lambda.getBeginLoc()))
    return;

  // Where the data is the copy itself, "mutable" trades the error for a lost
  // write.
  const bool Lasts =
      llvm::all_of(Writes, [](const ConstWrite &W) { return W.OutlivesCopy; });
  const bool CanBeMutable =
      How.ConstCall.isInvalid() &&
      llvm::none_of(Writes, std::mem_fn(&ConstWrite::IsOfConstVariable));
  const Fix Mutable = CanBeMutable ? addMutable(Lambda, P) : Fix();
  const bool IsSafe = Lasts && How.allowsMutable();

  const ConstWrite &First = Writes.front();
  diag(First.Use->getLocation(),
       "%0 is captured by value and so is const here: this write "
       "%select{does not compile|goes to a temporary and is lost}1; "
       "%select{write through a pointer to device memory|pass %0 to the kernel "
       "as a parameter|make the lambda 'mutable'}2")
      << First.Use->getDecl() << First.IsSilent
      << (!Lasts ? 0 : 1 + static_cast<int>(CanBeMutable))
      << (IsSafe ? Mutable : Fix());
  if (First.Accessor && !isLibraryCode(*First.Accessor))
    note(First.Accessor->getLocation(),
         "%select{this overload needs an object that is not const|this const "
         "overload is chosen}0")
        << First.Accessor->isConst();
  for (const ConstWrite &Further : llvm::drop_begin(Writes))
    note(Further.Use->getLocation(), "%0 is written here too")
        << Further.Use->getDecl();
  note(Lambda.getBeginLoc(), "captured by this lambda");
  noteConstCall(How);
  if (!IsSafe)
    offer(Lambda.getBeginLoc(),
          Lasts ? "make it 'mutable', if it is never called as const"
                : "make it 'mutable', if each thread is to write its own copy",
          Mutable);
}

void ConstCaptureCheck::checkMutable(const LambdaExpr &Lambda,
                                     const Program &P) {
  if (Lambda.getLambdaClass()->isDependentContext() &&
      P.instancesOf(outermostFunction(*Lambda.getCallOperator())).empty())
    return;
  const Handling How = handlingOf(Lambda, P);
  if (How.ConstCall.isInvalid() || !isKernelLambda(Lambda, How) ||
      !isFirstAt(Lambda.getBeginLoc()))
    return;
  diag(Lambda.getBeginLoc(),
       "this lambda is 'mutable', but is called as const, which does not "
       "compile; pass what it writes to the kernel as a parameter");
  noteConstCall(How);
}

} // namespace gpulambda
