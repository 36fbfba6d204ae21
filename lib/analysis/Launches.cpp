#include "analysis/Launches.h"
#include "ast/ExecutionSpace.h"
#include "ast/Library.h"
#include "ast/MacroAnnotations.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

static const FunctionDecl *namedFunction(const Stmt &S) {
  if (const auto *Ref = dyn_cast<DeclRefExpr>(&S))
    return dyn_cast<FunctionDecl>(Ref->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return dyn_cast<FunctionDecl>(Member->getMemberDecl());
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return Construct->getConstructor();
  return nullptr;
}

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
  if (annotationOf(F).Kernel) {
    Result.Kernels.insert(&F);
    return Result;
  }
  // The project's own functions are indexed, and hold their launches.
  if (isDeviceOnly(F) || !isLibraryCode(F) || topNamespaceOf(&F) == "std")
    return Result;
  Result.LacksBodies = F.isInvalidDecl() || writtenForm(F).hasSkippedBody();
  forEachEvaluatedStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    const FunctionDecl *Next = namedFunction(S);
    if (!Next || Next->getCanonicalDecl() == F.getCanonicalDecl())
      return;
    const Reach &Further = reach(*Next);
    Result.Kernels.insert(Further.Kernels.begin(), Further.Kernels.end());
    Result.LacksBodies |= Further.LacksBodies;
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
  llvm::SmallPtrSet<const Stmt *, 8> Called;
  forEachStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    if (const auto *C = dyn_cast<CallExpr>(&S))
      Called.insert(C->getCallee()->IgnoreParenImpCasts());
    const FunctionDecl *Kernel = namedFunction(S);
    if (Kernel && annotationOf(*Kernel).Kernel && !Called.contains(&S))
      add({{{cast<Expr>(&S), Kernel, nullptr, {}}, &F}, {Kernel}, {}, nullptr});
  });
}

void Launches::add(Launch L) {
  for (const FunctionDecl *Kernel : L.Kernels) {
    Index[Kernel].push_back(All.size());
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
