#include "analysis/HostUses.h"
#include "analysis/Launches.h"
#include "ast/CallGraph.h"
#include "ast/ExecutionSpace.h"
#include "ast/Parents.h"
#include "libraries/Algorithms.h"
#include "libraries/Libraries.h"

namespace gpulambda {

/// Whether \p Site is evaluated, in code that only the host runs.
static bool runsOnHost(const CallSite &Site, const Program &P) {
  if (!Site.Caller || isDeviceOnly(*Site.Caller) ||
      annotationOf(*Site.Caller).Device ||
      (enclosingFunction(*Site.Caller) &&
       isCallableOnDevice(*Site.Caller, false)))
    return false;
  for (const Stmt *S : outwardsFrom(*Site.Site, P))
    if (hasUnevaluatedOperands(*S))
      return false;
  return true;
}

/// The __device__ call operator of \p Class, if host code in \p Start calls it
/// and launches it nowhere: code that does both picks a side as it runs.
static const FunctionDecl *findCallOnHost(const FunctionDecl &Start,
                                          const CXXRecordDecl &Class,
                                          const Program &P) {
  const FunctionDecl *Operator = nullptr;
  bool IsLaunched = false;
  const auto Enters = [&](const FunctionDecl &F) {
    if (F.getDeclContext() == &Class && F.getOverloadedOperator() == OO_Call) {
      Operator = isDeviceOnly(F) ? &F : Operator;
      return false;
    }
    if (!tagsInArgumentsOf(F).contains(&Class))
      return false;
    IsLaunched |= annotationOf(F).Kernel || writtenForm(F).hasSkippedBody();
    return !isDeviceOnly(F);
  };
  if (Enters(Start))
    P.get<CallGraph>().walk(Start, [&](const CallGraph::Edge &Way) {
      return Way.Is != CallGraph::Kind::Lambda && Enters(*Way.Callee);
    });
  return IsLaunched ? nullptr : Operator;
}

/// Whether \p F reads a Thrust iterator that applies \p Class to its elements.
static bool readsThrough(const FunctionDecl &F, const CXXRecordDecl &Class) {
  const auto FirstOf = [](const CXXRecordDecl *Instance, StringRef Name) {
    const auto Args = argumentsOf(Instance);
    return isNamed(Instance, "thrust", Name) && !Args.empty()
               ? classOf(Args[0].getAsType())
               : nullptr;
  };
  const auto *Facade = dyn_cast<CXXRecordDecl>(F.getDeclContext());
  return llvm::is_contained({OO_Star, OO_Subscript},
                            F.getOverloadedOperator()) &&
         FirstOf(FirstOf(Facade, "iterator_facade"), "transform_iterator") ==
             &Class;
}

/// For a library whose bodies cannot be seen.
static bool isKnownToCallOnHost(const CallSite &Site,
                                const CXXRecordDecl &Class, const Program &P) {
  if (!writtenForm(*Site.Callee).hasSkippedBody())
    return false;
  if (readsThrough(*Site.Callee, Class))
    return true;
  const bool IsArgument = llvm::any_of(Site.Args, [&](const Expr *Arg) {
    return classOf(Arg->getType()) == &Class;
  });
  return IsArgument &&
         (isStandardAlgorithm(*Site.Callee) ||
          isNamed(dyn_cast<CXXRecordDecl>(Site.Callee->getDeclContext()), "std",
                  "function") ||
          (isThrustAlgorithm(*Site.Callee) && !isLibraryLaunch(Site, P)));
}

DeviceCallsOnHost::DeviceCallsOnHost(const Program &P) {
  if (!P.context().getLangOpts().CUDA)
    return;
  for (const CallSite &Site : P.calls()) {
    TagSet Tags = tagsInArgumentsOf(*Site.Callee);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee))
      Tags.insert(Method->getParent());
    for (const TagDecl *Tag : Tags) {
      const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
      if (!Class || isLibraryCode(*Class))
        continue;
      const auto Operators = callOperatorsOf(*Class);
      // Within a template the call is found from the code that instantiates it.
      if (Operators.empty() ||
          !llvm::all_of(
              Operators,
              [](const FunctionDecl *F) { return isDeviceOnly(*F); }) ||
          !runsOnHost(Site, P) ||
          tagsInArgumentsOf(*Site.Caller).contains(Class))
        continue;
      if (const FunctionDecl *Operator =
              isKnownToCallOnHost(Site, *Class, P)
                  ? Operators.front()
                  : findCallOnHost(*Site.Callee, *Class, P))
        All.push_back({&Site, Operator});
    }
  }
}

} // namespace gpulambda
