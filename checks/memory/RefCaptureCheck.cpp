#include "checks/memory/RefCaptureCheck.h"
#include "ast/ExecutionSpace.h"
#include "edit/Captures.h"

namespace gpulambda {

static const RegisterCheck<RefCaptureCheck>
    Registration("gpu-lambda-ref-capture",
                 "A kernel gets a reference to a host object: as a capture, a "
                 "member or a parameter.");

void RefCaptureCheck::checkProgram(const Program &P) {
  for (const LambdaExpr *Lambda : P.lambdas())
    checkCaptures(*Lambda, P);
  for (const auto &Uses : P.get<DeviceUses>().mistakes(UseKind::Reference)) {
    const Place &What = Uses.front()->What;
    const bool IsMember = isa<FieldDecl>(What.Reference);
    if (!IsMember && !isa<ParmVarDecl>(What.Reference))
      continue;
    const FunctionDecl *Kernel = enclosingFunction(*What.Reference);
    if (!IsMember && !annotationOf(*Kernel).Kernel)
      continue;
    diag(What.Reference->getLocation(),
         "the %select{kernel's parameter|member}0 %1 is a reference to an "
         "object "
         "on the host, which the device cannot read; %select{take|hold}0 it by "
         "value")
        << IsMember << What.Reference;
    note(Uses.front()->Site->getExprLoc(), "read on the device here");
    note(What.Origin, "it refers to this object");
    noteUses(Uses);
  }
}

void RefCaptureCheck::checkCaptures(const LambdaExpr &Lambda,
                                    const Program &P) {
  const CXXRecordDecl &Closure = *Lambda.getLambdaClass();
  const auto *Reference =
      llvm::find_if(Lambda.captures(), [](const LambdaCapture &C) {
        return C.getCaptureKind() == LCK_ByRef;
      });
  const bool HasReference = Reference != Lambda.capture_end();
  const auto Carriers = P.get<Launches>().carrying(&Closure);
  // nvcc refuses the capture as such. Other compilers let it fail as it runs.
  const bool IsRefused = isExtendedLambda(Closure) &&
                         (P.isBuiltByNvcc() || P.options().NvccPortability);
  // A plain lambda that nvcc cannot launch at all is local-functor's.
  const bool IsLaunched = llvm::any_of(Carriers, [&](const Launch *L) {
    return isExtendedLambda(Closure) || !L->followsNvccRules();
  });
  const bool IsMistake =
      IsRefused ? HasReference || Lambda.getCaptureDefault() == LCD_ByRef
                : IsLaunched && HasReference && !P.options().PageableMemory;
  if (!IsMistake || !isFirstAt(Lambda.getBeginLoc()))
    return;
  diag(Lambda.getBeginLoc(),
       "this kernel lambda captures by reference, which %select{makes the "
       "device "
       "read the host's stack|nvcc does not allow}0; capture by value")
      << IsRefused << captureByValue(Lambda, P);
  if (HasReference && Reference->isImplicit())
    note(Reference->getLocation(), "%0 is captured here")
        << Reference->getCapturedVar();
  if (!Carriers.empty())
    noteLaunch(*Carriers.front(), &Closure);
}

} // namespace gpulambda
