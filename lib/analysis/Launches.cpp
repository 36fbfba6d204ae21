#include "analysis/Launches.h"
#include "ast/CallGraph.h"
#include "ast/ExecutionSpace.h"
#include "ast/MacroAnnotations.h"
#include "libraries/Libraries.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

Launches::Launches(const Program &P) : P(P) {
  P.get<MacroAnnotations>();
  for (const CallSite &Site : P.calls())
    if (!Site.Caller || !isDeviceOnly(*Site.Caller))
      addCall(Site);
  if (P.context().getLangOpts().CUDA)
    for (const FunctionDecl *F : P.functions())
      if (!F->isDependentContext() && !isDeviceOnly(*F))
        addKernelAddresses(*F);
}

const Launches::Reach &Launches::reach(const FunctionDecl &F) {
  auto [Entry, IsNew] = Reaches.try_emplace(F.getCanonicalDecl());
  Reach &Result = Entry->second;
  if (!IsNew)
    return Result;
  // The project's own functions are indexed, and hold their launches.
  const auto Enters = [&](const FunctionDecl &Next) {
    if (topNamespaceOf(&Next) == "std")
      return false;
    if (annotationOf(Next).Kernel)
      Result.Kernels.insert(&Next);
    if (isDeviceOnly(Next) || !isLibraryCode(Next))
      return false;
    Result.LacksBodies |=
        Next.isInvalidDecl() || writtenForm(Next).hasSkippedBody();
    return true;
  };
  if (Enters(F))
    P.get<CallGraph>().walk(F, [&](const CallGraph::Edge &Way) {
      return Way.Is != CallGraph::Kind::Lambda && Enters(*Way.Callee);
    });
  return Result;
}

void Launches::addCall(const CallSite &Site) {
  const bool IsCuda = P.context().getLangOpts().CUDA;
  static const Reach Nothing;
  const Reach &Found = IsCuda ? reach(*Site.Callee) : Nothing;
  Launch L{Site,
           {Found.Kernels.begin(), Found.Kernels.end()},
           {},
           libraryOf(*Site.Callee)};
  if (L.Kernels.empty()) {
    if (isOwnLauncher(*Site.Callee, P))
      L.Through = asLauncher(*Site.Callee, P);
    else if ((IsCuda && !Found.LacksBodies) || !isLibraryLaunch(Site, P))
      return;
    L.Carried = tagsInArgumentsOf(*Site.Callee);
    for (const Expr *Arg : Site.Args)
      if (staysOnHost(*Arg, Site, P))
        L.Carried.remove(classOf(Arg->getType()));
  }
  add(std::move(L));
}

/// As for cudaLaunchKernel, or a launch through a pointer.
void Launches::addKernelAddresses(const FunctionDecl &F) {
  P.get<CallGraph>().walk(F, [&](const CallGraph::Edge &Way) {
    if (Way.Is == CallGraph::Kind::Address && annotationOf(*Way.Callee).Kernel)
      add({{{Way.Site, Way.Callee, nullptr, {}}, &F},
           {Way.Callee},
           {},
           nullptr});
    return false;
  });
}

void Launches::add(Launch L) {
  for (const FunctionDecl *Kernel : L.Kernels) {
    Index[Kernel->getCanonicalDecl()].push_back(All.size());
    for (const TagDecl *Tag : tagsInArgumentsOf(*Kernel))
      L.Carried.insert(Tag);
  }
  bool HasWorkAround = L.Caller && hasNvccWorkAround(*L.Caller, P);
  for (const TagDecl *Tag : L.Carried) {
    Index[Tag].push_back(All.size());
    HasWorkAround |= !isLibraryCode(*Tag) && hasNvccWorkAround(*Tag, P);
  }
  // nvcc gets other code there than this build does.
  L.NeedsAnnotations =
      !HasWorkAround && !(L.Through && L.Through->InfersDeviceCode);
  L.FollowsNvccRules = L.NeedsAnnotations && P.dialect().HasHostStubs;
  All.push_back(std::move(L));
}

SmallVector<const Launch *> Launches::listedUnder(const Decl *Key) const {
  SmallVector<const Launch *> Found;
  if (auto Known = Index.find(Key); Known != Index.end())
    for (const size_t I : Known->second)
      Found.push_back(&All[I]);
  llvm::sort(Found, [&](const Launch *A, const Launch *B) {
    return P.sources().isBeforeInTranslationUnit(A->Site->getExprLoc(),
                                                 B->Site->getExprLoc());
  });
  return Found;
}

/// Goes from \p Site to its callers for as long as \p IsWrapper holds.
static const CallSite &
outermost(const CallSite *Site, const Program &P,
          llvm::function_ref<bool(const FunctionDecl &)> IsWrapper) {
  llvm::SmallPtrSet<const FunctionDecl *, 8> Seen;
  while (Site->Caller && IsWrapper(*Site->Caller)) {
    Seen.insert(Site->Caller);
    const auto Callers = P.callsOf(*Site->Caller);
    const auto *Outer = llvm::find_if(
        Callers, [&](const CallSite *C) { return !Seen.contains(C->Caller); });
    if (Outer == Callers.end())
      break;
    Site = *Outer;
  }
  return *Site;
}

const CallSite &Launches::entryOf(const Launch &L, const TagDecl *Tag) const {
  return outermost(&L, P, [&](const FunctionDecl &F) {
    return tagsInArgumentsOf(F).contains(Tag);
  });
}

const CallSite &Launches::ownSiteOf(const Launch &L) const {
  return outermost(&L, P, isInSystemHeader);
}

} // namespace gpulambda
