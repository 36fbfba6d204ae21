#include "analysis/Launches.h"
#include "ast/CallGraph.h"
#include "ast/ExecutionSpace.h"
#include "ast/Library.h"
#include "ast/MacroAnnotations.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

bool Launch::followsNvccRules() const {
  return !HasNvccWorkAround && (!Through || Through->IsCompiledByNvcc);
}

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
    if (annotationOf(Next).Kernel)
      Result.Kernels.insert(&Next);
    if (isDeviceOnly(Next) || !isLibraryCode(Next) ||
        topNamespaceOf(&Next) == "std")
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
    const bool IsDescribed = (!IsCuda || Found.LacksBodies) && L.Through &&
                             L.Through->IsLaunch &&
                             L.Through->IsLaunch(Site, P);
    if (!IsDescribed && !isListed(*Site.Callee, P.options().Launchers))
      return;
    L.Carried = tagsInArgumentsOf(*Site.Callee);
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
  L.HasNvccWorkAround = L.Caller && hasNvccWorkAround(*L.Caller, P);
  for (const TagDecl *Tag : L.Carried) {
    Index[Tag].push_back(All.size());
    L.HasNvccWorkAround |= !isLibraryCode(*Tag) && hasNvccWorkAround(*Tag, P);
  }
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

const CallSite &Launches::entryOf(const Launch &L, const TagDecl *Tag) const {
  const CallSite *Site = &L;
  llvm::SmallPtrSet<const FunctionDecl *, 8> Seen;
  while (Site->Caller && tagsInArgumentsOf(*Site->Caller).contains(Tag)) {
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

} // namespace gpulambda
