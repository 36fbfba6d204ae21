#include "Shortcuts.h"
#include "ast/Described.h"
#include "ast/ExecutionSpace.h"
#include "ast/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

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

/// For a type of the global namespace, such as float2, argument-dependent
/// lookup finds the project's functions.
static bool mayLeadToProject(const TagDecl *Tag) {
  return !isInSystemHeader(*Tag) ||
         Tag->getEnclosingNamespaceContext()->isTranslationUnit();
}

/// Of a kernel the checks only need to know that it is launched, unless it can
/// reach the project's code.
void Shortcuts::DeclarationMarkedUsed(const Decl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (Semantics && F &&
      (F->hasAttr<CUDAGlobalAttr>() || isOfThrustContainer(*F)) &&
      libraryOf(*F) && isLibraryCode(*F) && F->isImplicitlyInstantiable() &&
      !F->isDefined() && llvm::none_of(tagsInArgumentsOf(*F), mayLeadToProject))
    Skipped.emplace_back(const_cast<FunctionDecl *>(F))->setHasSkippedBody();
}

/// Whether \p D is an overload or a specialisation of the project's, in a
/// library's namespace, that needs none of the project's types to be chosen.
static bool extendsLibrary(const Decl *D) {
  if (isInSystemHeader(*D))
    return false;
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    return llvm::any_of(cast<DeclContext>(D)->noload_decls(), extendsLibrary);
  const auto *Home = dyn_cast<NamespaceDecl>(
      D->getDeclContext()->getEnclosingNamespaceContext());
  if (!Home || Home->isAnonymousNamespace() ||
      !isInSystemHeader(*Home->getFirstDecl()))
    return false;
  TagSet Tags = tagsInArgumentsOf(*D);
  if (const FunctionDecl *F = D->getAsFunction())
    collectTags(F->getType(), Tags);
  return llvm::none_of(Tags, mayLeadToProject);
}

/// Walking the whole unit would read all of a precompiled header.
void Shortcuts::HandleTranslationUnit(ASTContext &Context) {
  if (!Skipped.empty() &&
      llvm::any_of(Context.getTranslationUnitDecl()->noload_decls(),
                   extendsLibrary)) {
    // Without it nothing more is skipped.
    Sema &S = *std::exchange(Semantics, nullptr);
    for (FunctionDecl *F : Skipped)
      F->setHasSkippedBody(false);
    for (FunctionDecl *F : Skipped)
      S.InstantiateFunctionDefinition(F->getPointOfInstantiation(), F,
                                      /*Recursive=*/true);
  }
  std::vector<Decl *> Own;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!isInSystemHeader(*D) && !isLibraryCode(*D))
      Own.push_back(D);
  Context.setTraversalScope(Own);
}

} // namespace gpulambda
