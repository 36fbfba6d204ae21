#include "checks/callables/DeviceReturnTypeCheck.h"
#include "analysis/HostUses.h"
#include "ast/Described.h"
#include "checks/callables/Annotations.h"
#include "checks/callables/ReturnTypes.h"
#include "checks/callables/TypeFixes.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {

static const RegisterCheck<DeviceReturnTypeCheck> Registration(
    "gpu-lambda-device-return-type",
    "Host code asks for the return type or the signature of a callable that "
    "only the device can call, and gets a wrong answer.");

DeviceReturnTypeCheck::DeviceReturnTypeCheck(StringRef Name,
                                             tidy::ClangTidyContext *Context)
    : ModelCheck(Name, Context),
      PreferFunctor(readSwitch(Name, "PreferFunctor", false)) {}

void DeviceReturnTypeCheck::storeOptions(
    tidy::ClangTidyOptions::OptionMap &Opts) {
  ModelCheck::storeOptions(Opts);
  Options.store(Opts, "PreferFunctor", llvm::toStringRef(PreferFunctor));
}

static SourceLocation placeOf(const Placeholder &Callable) {
  return Callable.Lambda ? Callable.Lambda->getBeginLoc()
                         : Callable.Operator->getLocation();
}

static std::string messageFor(const HostQuery &Query, const Program &P) {
  const Placeholder &Callable = *Query.Callable;
  const NamedDecl *Asker = Query.Route.back().second;
  const Description *Lib = Asker ? libraryOf(*Asker) : nullptr;
  const std::string Subject =
      Callable.Lambda ? "this __device__ lambda" : "this __device__ operator";
  auto Asks = [&](const std::string &What) {
    return Lib ? Lib->Name + " asks " + What + " in host code, where "
               : "host code asks " + What + ", and there ";
  };
  const std::string ForType = Asks("for " + Subject + "'s return type");
  if (Query.Asked == TraitQuery::Invocability)
    return Asks("whether " + Subject + " can be called") +
           "nvcc sees a non-const operator that takes any arguments";
  if (Query.Asked == TraitQuery::Signature)
    return Asks("for " + Subject + "'s signature") + "nvcc sees another one";
  if (Query.Asked == TraitQuery::ConstReturnType)
    return ForType + "nvcc cannot call it as const";
  if (Query.Asked == TraitQuery::GuardedReturnType && Callable.Lambda)
    return ForType + "nvcc does not know it; this does not compile";
  return ForType + "nvcc sees '" + (Callable.Lambda ? "int" : "void") +
         "' instead of '" +
         spell(Callable.returnTypes().front().getCanonicalType(), P.context()) +
         "'";
}

void DeviceReturnTypeCheck::checkProgram(const Program &P) {

  llvm::MapVector<SourceLocation, SmallVector<const HostQuery *>> ByPlace;
  for (const HostQuery &Query : P.get<HostQueries>().all())
    ByPlace[placeOf(*Query.Callable)].push_back(&Query);
  for (const auto &[Place, Asked] : ByPlace)
    report(Asked, P);
}

void DeviceReturnTypeCheck::report(ArrayRef<const HostQuery *> Queries,
                                   const Program &P) {
  const Placeholder &Callable = *Queries.front()->Callable;
  auto IsAsked = [&](TraitQuery Kind) {
    return llvm::any_of(Queries,
                        [&](const HostQuery *Q) { return Q->Asked == Kind; });
  };
  std::vector<HostSideCall> HostCalls = P.get<DeviceCallsOnHost>().All;
  llvm::erase_if(HostCalls, [&](const HostSideCall &C) {
    return C.Operator->getDeclContext() != Callable.Class;
  });
  // No statement of a type helps a host that calls it.
  const std::string Type =
      HostCalls.empty() ? spellReturnType(Callable, P) : "";
  const bool TypeIsEnough =
      !Type.empty() &&
      (!Callable.Lambda ||
       (!IsAsked(TraitQuery::Invocability) && !IsAsked(TraitQuery::Signature)));
  const bool HostReadsIt =
      !Callable.Lambda ||
      (!IsAsked(TraitQuery::ConstReturnType) &&
       P.dialect().CudaVersion >= llvm::VersionTuple(12, 3));

  // In the order of preference.
  SmallVector<std::pair<std::string, Fix>, 4> Fixes;
  Fixes.emplace_back("make it __host__ __device__",
                     addHost(*Callable.Operator, P));
  if (TypeIsEnough && HostReadsIt)
    Fixes.emplace_back("state the return type '" + Type + "'",
                       stateReturnType(Callable, Type, P));
  else if (TypeIsEnough)
    Fixes.emplace_back("wrap it in cuda::proclaim_return_type",
                       proclaimReturnType(*Callable.Lambda, Type, P));
  if (Callable.Lambda)
    Fixes.insert(PreferFunctor ? Fixes.begin() : Fixes.end(),
                 {"rewrite it as a functor at namespace scope",
                  rewriteToFunctor(*Callable.Lambda, Type, P)});
  llvm::erase_if(Fixes, [](const auto &F) { return F.second.empty(); });
  std::stable_partition(Fixes.begin(), Fixes.end(),
                        [](const auto &F) { return F.second.Doubt.empty(); });

  const SourceLocation Place = placeOf(Callable);
  diag(Place, "%0%select{|; state the return type, or use a named functor}1")
      << messageFor(*Queries.front(), P) << Fixes.empty()
      << (Fixes.empty() ? Fix() : Fixes.front().second);
  constexpr size_t MostNotes = 6;
  llvm::SmallDenseSet<SourceLocation> Noted;
  for (const HostQuery *Query : Queries)
    for (const auto &[Loc, Callee] : Query->Route) {
      if (Noted.size() == MostNotes || !Noted.insert(Loc).second)
        continue;
      if (Callee)
        note(Loc, "passed to '%0' here") << displayName(*Callee);
      else
        note(Loc, "asked here");
    }
  for (const auto &[Site, Operator] : HostCalls)
    note(Site->Site->getBeginLoc(), "the host also calls it here");
  for (const auto &[Action, Edits] : llvm::drop_begin(Fixes, !Fixes.empty()))
    offer(Place, "or " + Action, Edits);
}

} // namespace gpulambda
