#include "checks/memory/RefCaptureCheck.h"
#include "ast/ExecutionSpace.h"
#include "edit/Captures.h"

namespace gpulambda {

using flow::Role;

static bool matches(const flow::Violation &V) {
  return V.On == Side::Device &&
         llvm::is_contained({Role::ReferenceCapture, Role::ReferenceMember,
                             Role::ReferenceParameter},
                            holderOf(V).role());
}

static flow::Location declarationOf(flow::Location Reference) {
  return Reference.role() == Role::ReferenceMember ? Reference.owner()
                                                   : Reference;
}

static std::optional<MemoryRule::Key> keyOf(const flow::Violation &V) {
  return MemoryRule::Key{declarationOf(holderOf(V)).position(), {}};
}

static Remarks describe(const Mistake &M) {
  const flow::Location Reference = holderOf(M.first());
  if (Reference.role() == Role::ReferenceCapture)
    return {};
  const bool IsMember = Reference.role() == Role::ReferenceMember;
  return M.tell({declarationOf(Reference),
                 (IsMember ? "the member " : "the kernel's parameter ") +
                     quoted(Reference.name()) +
                     " is a reference to an object on the host, which the "
                     "device cannot read; " +
                     (IsMember ? "hold" : "take") + " it by value"},
                "read on the device here");
}

const MemoryRule RefCaptureRule{"gpu-lambda-ref-capture", matches, describe,
                                keyOf};

static const RegisterCheck<RefCaptureCheck>
    Registration(RefCaptureRule.Check,
                 "A kernel gets a reference to a host object: as a capture, a "
                 "member or a parameter.");

void RefCaptureCheck::checkProgram(const Program &P) {
  for (const LambdaExpr *Lambda : P.lambdas())
    checkCaptures(*Lambda, P);
  reportFlow(RefCaptureRule, P);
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
  const bool IsRefused =
      isExtendedLambda(Closure) && P.dialect().RefusesReferenceCaptures;
  // A plain lambda that nvcc cannot launch at all is local-functor's.
  const bool IsLaunched = llvm::any_of(Carriers, [&](const Launch *L) {
    return isExtendedLambda(Closure) || !L->FollowsNvccRules;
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
