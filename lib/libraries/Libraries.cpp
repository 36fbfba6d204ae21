#include "libraries/Libraries.h"
#include "ast/ExecutionSpace.h"
#include "ast/Types.h"

namespace gpulambda {

const LibraryRules &rulesFor(const FunctionDecl &F) {
  static const LibraryRules NoRules;
  const StringRef Namespace = topNamespaceOf(&F);
  for (const LibraryRules *Rules :
       {&CubRules, &KokkosRules, &RajaRules, &ThrustRules})
    if (Rules->Namespace == Namespace)
      return *Rules;
  return NoRules;
}

const Description *asLauncher(const FunctionDecl &F, const Program &P) {
  if (const auto IsLauncher = rulesFor(F).IsLauncher;
      IsLauncher && !isOwnLauncher(F, P))
    return IsLauncher(F) ? libraryOf(F) : nullptr;
  return listing(&Description::Launchers, &F, P.descriptions());
}

bool isOwnLauncher(const FunctionDecl &F, const Program &P) {
  return listing(&Description::Launchers, &F, P.ownDescriptions());
}

static bool isDeviceCallable(const Expr *Arg) {
  const CXXRecordDecl *Class = classOf(Arg->getType());
  return Class && !isLibraryCode(*Class) &&
         llvm::any_of(callOperatorsOf(*Class),
                      [](const FunctionDecl *F) { return isDeviceOnly(*F); });
}

/// Without a GPU there are no device policies, but such a callable tells.
static bool isLaunchByCallable(const Call &C, const Program &P) {
  return !P.context().getLangOpts().CUDA &&
         !isa<CXXConstructorDecl>(C.Callee) &&
         llvm::any_of(C.Args, isDeviceCallable) &&
         !annotationOf(*C.Callee).Device;
}

bool staysOnHost(const Expr &Arg, const Call &C, const Program &P) {
  const CXXRecordDecl *Class = classOf(Arg.getType());
  return Class && isLaunchByCallable(C, P) && !asLauncher(*C.Callee, P) &&
         (Class->isLambda() || !callOperatorsOf(*Class).empty()) &&
         llvm::none_of(callOperatorsOf(*Class), [](const FunctionDecl *F) {
           return annotationOf(*F).Device;
         });
}

bool isLibraryLaunch(const Call &C, const Program &P) {
  const Description *Known = libraryOf(*C.Callee);
  if (!Known)
    return false;
  if (isLaunchByCallable(C, P))
    return true;
  if (const auto IsLaunch = rulesFor(*C.Callee).IsLaunch)
    return IsLaunch(C, P);
  return asLauncher(*C.Callee, P) &&
         (P.context().getLangOpts().CUDA || Known->InfersDeviceCode ||
          (P.options().AssumeGpu && !dependsOnBuild(C.Site->getBeginLoc(), P)));
}

} // namespace gpulambda
