#include "analysis/ThreadIndices.h"
#include "analysis/ChangedVariables.h"
#include "analysis/WrittenSizes.h"

namespace gpulambda {

/// CUDA reads a member. HIP converts one, or has a property there.
std::optional<ThreadIndex> asThreadIndex(const Expr &E) {
  const Expr *Part = &E;
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(Part))
    Part = Property->getSyntacticForm();
  else if (const auto *Conversion = dyn_cast<CXXMemberCallExpr>(Part))
    Part = Conversion->getImplicitObjectArgument();
  Part = Part ? Part->IgnoreParenImpCasts() : nullptr;
  const VarDecl *Var = nullptr;
  StringRef Axis;
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(Part)) {
    Var = namedVariable(Member->getBase());
    Axis = nameOf(Member->getMemberDecl());
  } else if (const auto *Property = dyn_cast_or_null<MSPropertyRefExpr>(Part)) {
    if (const auto *Base = dyn_cast<OpaqueValueExpr>(Property->getBaseExpr()))
      Var = namedVariable(Base->getSourceExpr());
    Axis = nameOf(Property->getPropertyDecl());
  }
  static constexpr StringRef Names[] = {"threadIdx", "blockIdx", "blockDim",
                                        "gridDim"};
  const auto *Found = llvm::find(Names, nameOf(Var));
  if (Found == std::end(Names) || !Var->hasGlobalStorage() ||
      !llvm::is_contained({"x", "y", "z"}, Axis))
    return std::nullopt;
  return ThreadIndex{static_cast<ThreadIndex::Variable>(Found - Names),
                     static_cast<unsigned>(Axis.front() - 'x')};
}

SmallVector<ThreadIndex, 2> sizesCountedBy(const Expr &Number,
                                           const Program &P) {
  const auto IsName = [&](const VarDecl &Var) {
    return Var.isLocalVarDecl() && keepsFirstValue(Var, P);
  };
  const auto Terms = operandsOf(Number, BO_Add, IsName);
  const bool IsFirst = asThreadIndex(*Terms.front()).has_value();
  const std::optional<ThreadIndex> Own =
      asThreadIndex(IsFirst ? *Terms.front() : *Terms.back());
  if (!Own || Own->Of > ThreadIndex::BlockIdx || Terms.size() > 2)
    return {};
  if (Terms.size() == 1)
    return {Own->size()};
  const auto Factors = operandsOf(*Terms[IsFirst], BO_Mul, IsName);
  const auto Has = [&](ThreadIndex Wanted) {
    return llvm::any_of(Factors, [&](const Expr *Factor) {
      return asThreadIndex(*Factor) == Wanted;
    });
  };
  const ThreadIndex Block{ThreadIndex::BlockIdx, Own->Axis};
  if (Own->Of != ThreadIndex::ThreadIdx || Factors.size() != 2 || !Has(Block) ||
      !Has(Own->size()))
    return {};
  return {Own->size(), Block.size()};
}

} // namespace gpulambda
