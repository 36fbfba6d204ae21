#include "ast/Types.h"
#include "libraries/KokkosTraits.h"
#include "libraries/Libraries.h"

namespace gpulambda {

static bool isLaunch(const Call &C, const Program &P) {
  if (!isParallelPattern(*C.Callee))
    return false;
  // One instance of a template serves all the names of the one CPU space.
  return llvm::any_of(
      P.get<WrittenTypes>().framesOf(P.callerOf(C)), [&](const Frame *In) {
        return executionSpaceOf(C, In, P) == MemorySpace::Device &&
               !(imaginesGpu(P) && isChosenByBackEnd(*C.Site, In, P));
      });
}

static Mutability mutabilityIn(const FunctionDecl &F) {
  return isParallelPattern(F) ? Mutability::Const : Mutability::Unknown;
}

/// A reduction finds init, join and final by their names and their operand.
static bool runsMember(const Call &Pattern, const CXXMethodDecl &Member) {
  if (nameOf(Pattern.Callee) != "parallel_reduce" ||
      !llvm::is_contained({"init", "join", "final"}, nameOf(&Member)) ||
      Member.getAccess() != AS_public ||
      Member.getNumParams() != (nameOf(&Member) == "join" ? 2U : 1U))
    return false;
  return llvm::any_of(callOperatorsOf(*Member.getParent()),
                      [&](const FunctionDecl *Operator) {
                        return Operator->getNumParams() > 1 &&
                               Member.getASTContext().hasSameType(
                                   Operator->parameters().back()->getType(),
                                   Member.getParamDecl(0)->getType());
                      });
}

/// What allocates, copies between spaces or waits.
static bool isHostOnly(const FunctionDecl &F) {
  if (!isa<CXXConstructorDecl>(F))
    return !isa<CXXMethodDecl>(F) &&
           (nameOf(&F).starts_with("create_mirror") ||
            llvm::is_contained({"deep_copy", "resize", "realloc", "fence"},
                               nameOf(&F)));
  if (F.param_empty() ||
      !nameOf(cast<CXXMethodDecl>(F).getParent()).ends_with("View"))
    return false;
  const QualType Label = F.getParamDecl(0)->getType().getNonReferenceType();
  return Label->isArrayType() ? Label->getBaseElementTypeUnsafe()->isCharType()
                              : nameOf(classOf(Label)) == "basic_string";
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
                     Macros,   runsMember,   isHostOnly};

} // namespace gpulambda
