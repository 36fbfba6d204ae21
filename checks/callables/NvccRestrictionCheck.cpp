#include "checks/callables/NvccRestrictionCheck.h"
#include "ast/Instances.h"
#include "checks/callables/TypeFixes.h"

namespace gpulambda {

static const RegisterCheck<NvccRestrictionCheck>
    Registration("gpu-lambda-nvcc-restriction",
                 "An extended lambda breaks a rule of nvcc's on where it "
                 "stands, what it captures or how it is used.");

void NvccRestrictionCheck::checkProgram(const Program &P) {
  if (!P.dialect().RestrictsLambdas)
    return;
  for (const LambdaExpr *Lambda : P.lambdas()) {
    const CXXRecordDecl &Closure = *Lambda->getLambdaClass();
    if (!isExtendedLambda(Closure) || hasNvccWorkAround(Closure, P))
      continue;
    const std::vector<Violation> Broken =
        violationsOf(*Lambda, annotationOf(*Lambda->getCallOperator()), P);
    // A type that also reaches a kernel's arguments is local-functor's.
    const auto First = llvm::find_if(Broken, [&](const Violation &V) {
      const auto *Type = dyn_cast_or_null<TagDecl>(V.Culprit);
      return !Type || !obstacleToNaming(*Type) ||
             P.get<Launches>().carrying(Type).empty();
    });
    if (First != Broken.end() && isFirstAt(Lambda->getBeginLoc()))
      report(*Lambda, *First, P);
  }
  if (P.context().getLangOpts().CUDA)
    checkConversions(P);
}

void NvccRestrictionCheck::report(const LambdaExpr &Lambda,
                                  const Violation &Broken, const Program &P) {
  const FunctionDecl &Function = outermostFunction(*Lambda.getCallOperator());
  // With a second rule broken the file would still not compile.
  const bool IsAccess =
      Broken.IsOfAccess &&
      violationsOf(Lambda, annotationOf(*Lambda.getCallOperator()), P).size() ==
          1 &&
      isFirstAt(Broken.Culprit->getLocation());
  // clangd hides a warning within a system macro, such as KOKKOS_LAMBDA.
  diag(P.sources().getFileLoc(Broken.Loc),
       "nvcc does not allow an extended lambda %0")
      << Broken.Rule << (IsAccess ? makePublic(*Broken.Culprit, P) : Fix());
  if (Broken.Loc != Lambda.getBeginLoc())
    note(Lambda.getBeginLoc(), "in this lambda");
  if (Broken.Culprit && Broken.Culprit->getLocation().isValid())
    note(Broken.Culprit->getLocation(), "declared here");
  if (Broken.Argument)
    for (const CallSite *Site : P.callsOf(Function))
      note(Site->Site->getBeginLoc(), "instantiated here");
}

void NvccRestrictionCheck::checkConversions(const Program &P) {
  for (const CallSite &Site : P.calls()) {
    const auto *Conversion = dyn_cast<CXXConversionDecl>(Site.Callee);
    if (Conversion && isExtendedLambda(*Conversion->getParent()) &&
        isDeviceOnly(*Conversion->getParent()->getLambdaCallOperator()) &&
        Site.Caller && !annotationOf(*Site.Caller).Device &&
        !isDeviceOnly(*Site.Caller) && isFirstAt(Site.Site->getBeginLoc()))
      diag(Site.Site->getBeginLoc(), "nvcc does not allow an extended lambda "
                                     "that is __device__ to become a "
                                     "function pointer in host code");
  }
}

} // namespace gpulambda
