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

const LibraryRules KokkosRules{"Kokkos", nullptr, isLaunch, nullptr,
                               runsMember};

} // namespace gpulambda
