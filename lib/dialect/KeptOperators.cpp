#include "dialect/KeptOperators.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpulambda {

static bool isLostIfRefused(const FunctionDecl &Operator) {
  return Operator.getOverloadedOperator() == OO_Subscript ||
         (Operator.getOverloadedOperator() == OO_Call &&
          Operator.isTemplated() && !isLambdaCallOperator(&Operator) &&
          !Operator.getASTContext().getSourceManager().isInSystemHeader(
              Operator.getLocation()));
}

SmallVector<FunctionDecl *, 2>
KeptOperators::operatorsDefinedIn(const TagDecl &Tag) {
  SmallVector<FunctionDecl *, 2> Operators;
  for (Decl *Member : Tag.decls())
    if (FunctionDecl *Method = Member->getAsFunction();
        Method && Method->isOverloadedOperator() &&
        (Method->willHaveBody() || Method->hasSkippedBody() ||
         isLambdaCallOperator(Method)))
      Operators.push_back(Method);
  return Operators;
}

void KeptOperators::CompletedTagDefinition(const TagDecl *Tag) {
  const auto Operators = operatorsDefinedIn(*Tag);
  if (llvm::any_of(Operators, std::mem_fn(&Decl::hasAttr<CUDADeviceAttr>)))
    return;
  for (FunctionDecl *Operator : Operators)
    if (isLostIfRefused(*Operator)) {
      Operator->addAttr(CUDAHostAttr::CreateImplicit(Tag->getASTContext()));
      Operator->addAttr(CUDADeviceAttr::CreateImplicit(Tag->getASTContext()));
    }
}

} // namespace gpulambda
