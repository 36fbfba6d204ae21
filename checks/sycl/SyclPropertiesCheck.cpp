#include "checks/sycl/SyclPropertiesCheck.h"
#include "ast/ExecutionSpace.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gpulambda {

static const RegisterCheck<SyclPropertiesCheck> Registration(
    "gpu-lambda-sycl-properties",
    "The properties of a SYCL kernel are passed in a deprecated way, or never "
    "reach the runtime.");

static const CXXRecordDecl &kernelOf(const SyclLaunch &L) {
  return *classOf(L.Kernel->getType());
}

static bool losesToReduction(const SyclLaunch &L, const Program &P) {
  return L.Reduction && reductionDropsProperties(P);
}

void SyclPropertiesCheck::checkProgram(const Program &P) {
  std::vector<SyclLaunch> All;
  for (const Launch &L : P.get<Launches>().all())
    if (const std::optional<SyclLaunch> Sycl = asSyclLaunch(L))
      All.push_back(*Sycl);
  llvm::stable_sort(All, [&](const SyclLaunch &A, const SyclLaunch &B) {
    return P.sources().isBeforeInTranslationUnit(A.Whole->Site->getBeginLoc(),
                                                 B.Whole->Site->getBeginLoc());
  });

  KernelWrapping Wrapping(P);
  for (const SyclLaunch &L : All)
    if (L.Properties)
      Wrapping.moveProperties(L);
    else if (const auto Hidden = kernelsHiddenBy(kernelOf(L), P);
             Hidden.size() == 1)
      Wrapping.copyProperties(L, Hidden.front());

  for (const SyclLaunch &L : All) {
    const std::optional<Getter> Own = getterOf(kernelOf(L));
    if (Own && !Own->isUsable())
      reportGetter(L, *Own, P);
    if (L.Properties)
      reportArgument(L, Wrapping.fixFor(L), P);
    else if (!Own)
      reportWrapper(L, kernelsHiddenBy(kernelOf(L), P), Wrapping.fixFor(L), P);
    else if (losesToReduction(L, P) && hasProperties(kernelOf(L)))
      reportReduction(L, *Own);
  }
}

void SyclPropertiesCheck::reportArgument(const SyclLaunch &L, const Fix &Edits,
                                         const Program &P) {
  if (!isFirstAt(L.Whole->Site->getBeginLoc()))
    return;
  diag(L.Properties->getBeginLoc(),
       "passing properties as an argument of the launch is deprecated; attach "
       "them to the kernel with 'get(properties_tag) const'%select{|, once the "
       "launch has no reduction, which would drop them}0")
      << losesToReduction(L, P) << Edits;
  if (P.sources().getExpansionLineNumber(L.Whole->Site->getExprLoc()) !=
      P.sources().getExpansionLineNumber(L.Properties->getBeginLoc()))
    note(L.Whole->Site->getExprLoc(), "launched here");
}

void SyclPropertiesCheck::reportGetter(const SyclLaunch &L,
                                       const Getter &Broken, const Program &P) {
  if (isLibraryCode(*Broken.Method) || !isFirstAt(Broken.Method->getLocation()))
    return;
  SmallVector<StringRef> Faults;
  if (Broken.IsNotConst)
    Faults.push_back("is not const");
  if (Broken.IsNotPublic)
    Faults.push_back("is not public");
  if (Broken.HasWrongTag)
    Faults.push_back("does not take SYCL's properties_tag");
  if (Broken.TakesMutableReference)
    Faults.push_back("takes the tag by non-const reference");
  diag(Broken.Method->getLocation(),
       "this 'get' %0, so %select{the kernel runs without its properties|the "
       "launch does not compile}1")
      << llvm::join(Faults, " and ")
      << (Broken.IsNotConst && Faults.size() == 1) << repairGetter(Broken, P);
  note(L.Whole->Site->getExprLoc(), "launched here");
}

void SyclPropertiesCheck::reportWrapper(const SyclLaunch &L,
                                        ArrayRef<HiddenKernel> Hidden,
                                        Fix Edits, const Program &P) {
  if (Hidden.empty())
    return;
  const CXXRecordDecl &Wrapper = kernelOf(L);
  if (!isFirstAt(Wrapper.getLocation()))
    return;
  if (!Wrapper.isLambda() && Hidden.size() == 1 && !losesToReduction(L, P)) {
    Edits = forwardProperties(Hidden.front(), P);
    // Two fixes must not add the same member, nor one depend on the other.
    const auto PlaceOf = [](const FixItHint &Edit) {
      return Edit.RemoveRange.getBegin();
    };
    const auto Places = llvm::map_to_vector(Edits, PlaceOf);
    if (llvm::any_of(Places,
                     [&](SourceLocation At) { return Forwarded.contains(At); }))
      Edits.clear();
    else
      Forwarded.insert(Places.begin(), Places.end());
  }
  diag(L.Kernel->getBeginLoc(),
       "%select{'%1'|this lambda}0 calls a kernel that has properties, but has "
       "no 'get(properties_tag)' of its own, so they are lost")
      << Wrapper.isLambda() << nameOf(&Wrapper) << Edits;
  if (!Wrapper.isLambda())
    note(Wrapper.getLocation(), "the wrapper is defined here");
  if (const std::optional<Getter> Inner = getterOf(*Hidden.front().Inner);
      Inner && !isLibraryCode(*Inner->Method))
    note(Inner->Method->getLocation(), "these properties are lost");
  // The other launches of this wrapper are the same mistake.
  for (const Launch &Other : P.get<Launches>().all())
    if (const std::optional<SyclLaunch> Same = asSyclLaunch(Other);
        Same && kernelOf(*Same).getLocation() == Wrapper.getLocation() &&
        !kernelsHiddenBy(kernelOf(*Same), P).empty())
      noteLaunch(Other, &kernelOf(*Same));
}

void SyclPropertiesCheck::reportReduction(const SyclLaunch &L,
                                          const Getter &Ignored) {
  if (!isFirstAt(L.Whole->Site->getBeginLoc()))
    return;
  diag(L.Kernel->getBeginLoc(),
       "this version of SYCL drops the properties of a kernel that is launched "
       "with a reduction; use an attribute on the kernel, or reduce with "
       "atomics or group algorithms");
  if (!isLibraryCode(*Ignored.Method))
    note(Ignored.Method->getLocation(), "these properties are lost");
  noteLaunch(*L.Whole, &kernelOf(L));
}

} // namespace gpulambda
