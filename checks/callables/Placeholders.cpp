#include "checks/callables/Placeholders.h"
#include "ast/ExecutionSpace.h"
#include "ast/References.h"
#include "clang/AST/DeclTemplate.h"

namespace gpulambda {

SmallVector<QualType, 1> Placeholder::returnTypes() const {
  SmallVector<QualType, 1> Types;
  for (const FunctionDecl *Instance : callOperatorsOf(*Class))
    if (!Instance->getReturnType()->isUndeducedType() &&
        !Instance->getReturnType()->isDependentType())
      Types.push_back(Instance->getReturnType());
  return Types;
}

bool Placeholder::isReturnTypeWrong() const {
  const ASTContext &Context = Class->getASTContext();
  return !KeepsReturnType && llvm::any_of(returnTypes(), [&](QualType Real) {
    return !Context.hasSameUnqualifiedType(Real, Lambda ? Context.IntTy
                                                        : Context.VoidTy);
  });
}

static bool keepsReturnType(const LambdaExpr &Lambda, const Program &P) {
  if (!Lambda.hasExplicitResultType() ||
      P.dialect().CudaVersion < llvm::VersionTuple(12))
    return false;
  const FunctionDecl &Written = *P.formsOf(Lambda).front()->getCallOperator();
  // "-> auto" is kept only where nvcc can deduce it as it parses.
  if (Written.getDeclaredReturnType()->getContainedDeducedType())
    return !Written.isDependentContext();
  const FunctionTypeLoc Signature = Written.getFunctionTypeLoc();
  return Signature &&
         llvm::none_of(referencesIn(Signature.getReturnLoc()),
                       [&](const Reference &R) {
                         return R.Target->getDeclContext() == &Written;
                       });
}

std::vector<Placeholder> findPlaceholders(const Program &P) {
  std::vector<Placeholder> Found;
  if (!P.dialect().HasHostStubs)
    return Found;
  for (const CXXRecordDecl *Class : P.classes()) {
    if (Class->isDependentContext())
      continue;
    if (const LambdaExpr *Lambda = P.lambdaOf(Class)) {
      if (isExtendedLambda(*Class) && isDeviceOnly(*Lambda->getCallOperator()))
        Found.push_back({Class, Lambda->getCallOperator(), Lambda,
                         keepsReturnType(*Lambda, P)});
      continue;
    }
    SmallVector<const FunctionDecl *, 1> Operators;
    for (const Decl *Member : Class->decls())
      if (const FunctionDecl *F = Member->getAsFunction();
          F && F->getOverloadedOperator() == OO_Call)
        Operators.push_back(F);
    // With overloads of other kinds the query may well have chosen one of them.
    if (!Class->isLambda() && !Operators.empty() &&
        llvm::all_of(Operators, [](const FunctionDecl *F) {
          return isDeviceOnly(*F) && !F->isConstexpr() &&
                 F->getDeclaredReturnType()->getContainedDeducedType();
        }))
      Found.push_back({Class, Operators.front(), nullptr, false});
  }
  return Found;
}

} // namespace gpulambda
