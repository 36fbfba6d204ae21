#include "Shortcuts.h"
#include "ast/ExecutionSpace.h"
#include "ast/Library.h"
#include "ast/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace gpulambda {

/// These fill and copy elements. They know host pointers from device ones.
static bool isOfThrustContainer(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method && !F.isConstexpr() && !F.isDefaulted() &&
         !F.getReturnType()->isUndeducedType() &&
         (isNamed(Method->getParent(), "thrust", "vector_base") ||
          isNamed(Method->getParent(), "thrust", "reference"));
}

/// Library code that gets none of the project's types cannot reach its code.
/// Of a kernel the checks only need to know that it is launched.
void Shortcuts::DeclarationMarkedUsed(const Decl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (F && (F->hasAttr<CUDAGlobalAttr>() || isOfThrustContainer(*F)) &&
      libraryOf(*F) && isLibraryCode(*F) && F->isImplicitlyInstantiable() &&
      !F->isDefined() &&
      llvm::all_of(tagsInArgumentsOf(*F),
                   [](const TagDecl *Tag) { return isLibraryCode(*Tag); }))
    const_cast<FunctionDecl *>(F)->setHasSkippedBody();
}

/// Walking the whole unit would read all of a precompiled header.
void Shortcuts::HandleTranslationUnit(ASTContext &Context) {
  std::vector<Decl *> Own;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!isLibraryCode(*D))
      Own.push_back(D);
  Context.setTraversalScope(Own);
}

} // namespace gpulambda
