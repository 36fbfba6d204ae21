#include "checks/memory/UnsentMirrors.h"
#include "analysis/DoubtfulFunctions.h"
#include "ast/DroppedStatements.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"
#include "libraries/KokkosTraits.h"

namespace gpulambda {

static bool mirrorsDeviceOnHost(const Call &C, const FunctionDecl &F,
                                const Program &P) {
  return llvm::all_of(P.get<WrittenTypes>().framesOf(&F), [&](const Frame *In) {
    return traitsOf({mirroredView(C), In}, P).Memory == MemorySpace::Device &&
           traitsOf({C.Site, In}, P).Memory == MemorySpace::Host &&
           !isChosenByBackEnd(*C.Site, In, P);
  });
}

static bool assignsElement(const Expr &Name, const Program &P) {
  const auto *Element =
      dyn_cast_or_null<CXXOperatorCallExpr>(userOf<CastExpr>(Name, P));
  const auto *Assignment =
      Element ? dyn_cast_or_null<BinaryOperator>(P.parentOf(*Element))
              : nullptr;
  return Assignment && Assignment->isAssignmentOp() &&
         Assignment->getLHS() == Element &&
         !isa_and_nonnull<Expr>(userOf<ExprWithCleanups>(*Assignment, P));
}

/// Whether it asks for a size, or has the mirror filled.
static bool readsNoElement(const Expr &Name, const Program &P) {
  if (const auto *Member =
          dyn_cast_or_null<MemberExpr>(userOf<CastExpr>(Name, P)))
    return llvm::is_contained({"extent", "extent_int", "size"},
                              nameOf(Member->getMemberDecl()));
  const std::optional<Call> C = callGiven(Name, P);
  return C && isNamed(C->Callee, "Kokkos", "deep_copy") &&
         C->Args[0]->IgnoreParenImpCasts() == &Name;
}

SmallVector<const DeclRefExpr *> writesToUnsentMirrorsIn(const FunctionDecl &F,
                                                         const Program &P) {
  SmallVector<Call> Mirrors;
  bool HasKernel = false;
  forEachEvaluatedStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    if (const std::optional<Call> C = asCall(S); C && mirroredView(*C))
      Mirrors.push_back(*C);
    else if (C)
      HasKernel |= isParallelPattern(*C->Callee);
  });
  if (HasKernel)
    return {};
  SmallVector<const DeclRefExpr *> Found;
  for (const Call &Made : Mirrors) {
    const VarDecl *Mirror = P.variableInitialisedBy(*Made.Site);
    if (!Mirror || !Mirror->hasLocalStorage())
      continue;
    auto Uses = llvm::to_vector(mentionsOf(*Mirror, F, P));
    llvm::erase_if(Uses,
                   [&](const Expr *Name) { return readsNoElement(*Name, P); });
    if (!Uses.empty() &&
        llvm::all_of(
            Uses, [&](const Expr *Name) { return assignsElement(*Name, P); }) &&
        mirrorsDeviceOnHost(Made, F, P) && isWhollySeen(F, P, Mirror) &&
        !P.get<DoubtfulFunctions>().contains(F))
      Found.push_back(cast<DeclRefExpr>(Uses.front()));
  }
  return Found;
}

} // namespace gpulambda
