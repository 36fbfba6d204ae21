#include "Shortcuts.h"
#include "libraries/Library.h"
#include "model/Spaces.h"
#include "model/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace gpulambda {

/// A library's kernel that gets none of the project's types cannot reach its
/// code. That it is launched is all that the checks need to know.
void Shortcuts::InstantiationRequested(const ValueDecl *D) {
  const auto *Kernel = dyn_cast<FunctionDecl>(D);
  if (Kernel && Kernel->hasAttr<CUDAGlobalAttr>() && libraryOf(*Kernel) &&
      isLibraryCode(*Kernel) && !Kernel->isDefined() &&
      llvm::all_of(tagsInArgumentsOf(*Kernel),
                   [](const TagDecl *Tag) { return isLibraryCode(*Tag); }))
    const_cast<FunctionDecl *>(Kernel)->setHasSkippedBody();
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
