#include "analysis/Dimensions.h"
#include "analysis/ChangedVariables.h"

namespace gpulambda {

const Expr &definitionOf(const Expr &E, const Program &P) {
  const Expr *Value = stripCopies(E.IgnoreParenCasts())->IgnoreParenCasts();
  const Expr *Given = reachingValueOf(*Value, P);
  return Given ? *stripCopies(Given)->IgnoreParenCasts() : *Value;
}

SmallVector<const Expr *, 3> dimensionsOf(const Expr &Size, const Program &P) {
  const Expr *Made = stripCopies(&definitionOf(Size, P));
  if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Made))
    Made = stripCopies(Cast->getSubExpr());
  const auto *Constructed = dyn_cast<CXXConstructExpr>(Made);
  if (!Constructed ||
      nameOf(Constructed->getConstructor()->getParent()) != "dim3")
    return {Made};
  return {Constructed->getArgs(),
          Constructed->getArgs() + Constructed->getNumArgs()};
}

std::optional<int64_t> fixedValueOf(const Expr &Number, const Program &P) {
  const Expr &Value = definitionOf(Number, P);
  const auto *Member = dyn_cast<MemberExpr>(&Value);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || nameOf(Field->getParent()) != "dim3")
    return constantValueOf(Value, P.context());
  const auto Parts = dimensionsOf(*Member->getBase(), P);
  return Parts.size() == 3
             ? constantValueOf(definitionOf(*Parts[Field->getFieldIndex()], P),
                               P.context())
             : std::nullopt;
}

const BinaryOperator *divisionRoundedUpBy(const CallExpr &C) {
  if (C.getNumArgs() != 1 || !llvm::is_contained({"ceil", "ceilf", "ceill"},
                                                 nameOf(C.getDirectCallee())))
    return nullptr;
  const auto *Ratio = dyn_cast<BinaryOperator>(C.getArg(0)->IgnoreParenCasts());
  return Ratio && Ratio->getOpcode() == BO_Div ? Ratio : nullptr;
}

bool isDynamicShared(const Stmt &S) {
  const VarDecl *Var = asVariable(S);
  return Var && Var->hasAttr<CUDASharedAttr>() &&
         Var->getType()->isIncompleteArrayType();
}

QualType dynamicSharedElementOf(const FunctionDecl &Kernel, const Program &P) {
  QualType Element;
  if (const FunctionDecl *Definition = Kernel.getDefinition())
    forEachStmt(*Definition, Lambdas::Skip, [&](const Stmt &S) {
      // A template gets its array from a helper, since each needs its own name.
      const std::optional<Call> C = asCall(S);
      const FunctionDecl *Helper = C ? C->Callee->getDefinition() : nullptr;
      if (isDynamicShared(S))
        Element = P.context()
                      .getAsArrayType(asVariable(S)->getType())
                      ->getElementType()
                      .getUnqualifiedType();
      else if (Helper && Helper->param_empty() &&
               Helper->getReturnType()->isPointerType() &&
               containsStmt(*Helper, Lambdas::Skip, isDynamicShared))
        Element =
            Helper->getReturnType()->getPointeeType().getUnqualifiedType();
    });
  return Element;
}

bool castsPointers(const FunctionDecl &Kernel) {
  return containsStmt(Kernel.getBody(), Lambdas::Skip, [](const Stmt &S) {
    const auto *Cast = dyn_cast<ExplicitCastExpr>(&S);
    return Cast && Cast->getType()->isPointerType();
  });
}

} // namespace gpulambda
