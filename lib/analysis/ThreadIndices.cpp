#include "analysis/ThreadIndices.h"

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

} // namespace gpulambda
