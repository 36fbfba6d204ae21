#include "dialect/KeptOperators.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpulambda {

/// In a template, what it overrides may be known only for an instance.
static bool mayBeVirtual(const FunctionDecl &Operator) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Operator);
  if (!Method)
    return false;
  return Method->isVirtual() || Method->hasAttr<OverrideAttr>() ||
         llvm::any_of(
             Method->getParent()->bases(), [](const CXXBaseSpecifier &Base) {
               const auto *Named =
                   Base.getType()->getAs<TemplateSpecializationType>();
               const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
                   Named ? Named->getTemplateName().getAsTemplateDecl()
                         : nullptr);
               return Template &&
                      Template->getTemplatedDecl()->hasDefinition() &&
                      Template->getTemplatedDecl()->isPolymorphic();
             });
}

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
    // To clang, other annotations would keep it from overriding.
    if (FunctionDecl *Method = Member->getAsFunction();
        Method && Method->isOverloadedOperator() && !mayBeVirtual(*Method) &&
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
