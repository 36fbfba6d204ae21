#include "analysis/HostUses.h"
#include "analysis/Launches.h"
#include "ast/ExecutionSpace.h"
#include "libraries/Libraries.h"

namespace gpulambda {

/// Whether \p Site is evaluated, in code that only the host runs.
static bool runsOnHost(const CallSite &Site, const Program &P) {
  if (!Site.Caller || isDeviceOnly(*Site.Caller) ||
      annotationOf(*Site.Caller).Device ||
      (enclosingFunction(*Site.Caller) &&
       isCallableOnDevice(*Site.Caller, false)))
    return false;
  for (const Stmt *S = Site.Site; S; S = P.parentOf(*S))
    if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(S))
      return false;
  return true;
}

static bool isThrustAlgorithm(const Call &C) {
  return libraryOf(*C.Callee) == &Thrust &&
         Thrust.MutabilityIn(*C.Callee) != Mutability::Unknown;
}

namespace {

/// Looks for a call of one class's __device__ call operator.
class CallSearch {
public:
  explicit CallSearch(const CXXRecordDecl &Class) : Class(Class) {}

  /// The operator, if host code in \p F calls it and launches it nowhere: code
  /// that does both picks a side as it runs.
  const FunctionDecl *from(const FunctionDecl &F) {
    search(F);
    return IsLaunched ? nullptr : Operator;
  }

private:
  void search(const FunctionDecl &F) {
    if (F.getDeclContext() == &Class && F.getOverloadedOperator() == OO_Call) {
      Operator = isDeviceOnly(F) ? &F : Operator;
      return;
    }
    if (!Seen.insert(&F).second || !tagsInArgumentsOf(F).contains(&Class))
      return;
    IsLaunched |= annotationOf(F).Kernel || writtenForm(F).hasSkippedBody();
    if (isDeviceOnly(F))
      return;
    forEachEvaluatedStmt(F, Lambdas::Skip, [&](const Stmt &S) {
      const auto *Ref = dyn_cast<DeclRefExpr>(&S);
      const std::optional<Call> C = asCall(S);
      if (const FunctionDecl *Next =
              C     ? C->Callee
              : Ref ? dyn_cast<FunctionDecl>(Ref->getDecl())
                    : nullptr)
        search(*Next);
    });
  }

  const CXXRecordDecl &Class;
  llvm::SmallPtrSet<const FunctionDecl *, 16> Seen;
  const FunctionDecl *Operator = nullptr;
  bool IsLaunched = false;
};

} // namespace

/// For a library whose bodies cannot be seen.
static bool isKnownToCallOnHost(const CallSite &Site,
                                const CXXRecordDecl &Class, const Program &P) {
  const bool IsArgument = llvm::any_of(Site.Args, [&](const Expr *Arg) {
    return classOf(Arg->getType()) == &Class;
  });
  return IsArgument && writtenForm(*Site.Callee).hasSkippedBody() &&
         (isStandardAlgorithm(*Site.Callee) ||
          isNamed(dyn_cast<CXXRecordDecl>(Site.Callee->getDeclContext()), "std",
                  "function") ||
          (isThrustAlgorithm(Site) && !Thrust.IsLaunch(Site, P)));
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
                  : CallSearch(*Class).from(*Site.Callee))
        All.push_back({&Site, Operator});
    }
  }
}

std::vector<HostSideRange> findDeviceRangesOnHost(const Program &P) {
  std::vector<HostSideRange> Found;
  Places &Values = P.get<Places>();
  for (const CallSite &Site : P.calls()) {
    const bool IsOnHost =
        isStandardAlgorithm(*Site.Callee) ||
        (isThrustAlgorithm(Site) && !Thrust.IsLaunch(Site, P));
    if (!IsOnHost || !runsOnHost(Site, P) ||
        (thrustPolicyOf(Site) &&
         !isLibraryCode(*classOf(Site.Args[0]->IgnoreImpCasts()->getType()))))
      continue;
    for (const CallFrame *In : Values.framesOf(Site)) {
      HostSideRange Range{&Site, nullptr, {}, true};
      for (const Expr *Arg : Site.Args) {
        const bool IsPointer =
            Arg->getType()->isPointerType() && !Arg->isGLValue();
        const Place Target = IsPointer ? Values.targetOf({Arg, In}) : Place();
        if (Target.Where == Memory::Device && !Range.Pointer) {
          Range.Pointer = Arg;
          Range.Origin = Target.Origin;
        }
        Range.IsAllOnDevice &= Target.Where == Memory::Device ||
                               Arg->getType()->isArithmeticType();
      }
      if (Range.Pointer)
        Found.push_back(Range);
    }
  }
  return Found;
}

} // namespace gpulambda
