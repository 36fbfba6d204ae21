#include "libraries/KokkosTraits.h"
#include "libraries/Library.h"

namespace gpulambda {

static bool isLaunch(const Call &C, const Program &P) {
  if (!isParallelPattern(*C.Callee))
    return false;
  const FunctionDecl *Caller = nullptr;
  for (const CallSite *Site : P.callsOf(*C.Callee))
    if (Site->Site == C.Site)
      Caller = Site->Caller;
  // One instance of a template serves all the names of the one CPU space.
  return llvm::any_of(
      P.get<Spellings>().framesOf(Caller), [&](const Frame *In) {
        return executionSpaceOf(C, In, P) == Space::Device &&
               !(imaginesGpu(P) && isChosenByBackEnd(*C.Site, In, P));
      });
}

static Mutability mutabilityIn(const FunctionDecl &F) {
  return isParallelPattern(F) ? Mutability::Const : Mutability::Unknown;
}

static constexpr AnnotationMacro Macros[] = {
    {"KOKKOS_FUNCTION"},
    {"KOKKOS_INLINE_FUNCTION"},
    {"KOKKOS_FORCEINLINE_FUNCTION"},
    {"KOKKOS_RELOCATABLE_FUNCTION"},
    {"KOKKOS_DEFAULTED_FUNCTION"},
    {"KOKKOS_LAMBDA", true, true, /*StartsLambda=*/true},
    {"KOKKOS_CLASS_LAMBDA", true, true, /*StartsLambda=*/true}};

const Library Kokkos{"Kokkos", "Kokkos",     isLaunch,
                     nullptr,  mutabilityIn, /*IsCompiledByNvcc=*/true,
                     Macros};

} // namespace gpulambda
