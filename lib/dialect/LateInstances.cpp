// nvcc makes an explicit instantiation at the end of the file, where the
// template also finds the functions that were declared after it, and a class
// the members that were defined after it.
#include "dialect/ParseKind.h"
#include "support/ReopenedScope.h"
#include "support/SystemHeaders.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace gpulambda {
namespace {

class LateInstances : public SemaConsumer, public ASTMutationListener {
  void InitializeSema(Sema &S) override { Semantics = &S; }
  ASTMutationListener *GetASTMutationListener() override { return this; }

  void InstantiationRequested(const ValueDecl *D) override {
    auto *F = const_cast<FunctionDecl *>(dyn_cast<FunctionDecl>(D));
    const SourceManager &SM = D->getASTContext().getSourceManager();
    // A header may be precompiled, and then has another end.
    if (!F ||
        F->getTemplateSpecializationKind() !=
            TSK_ExplicitInstantiationDefinition ||
        !SM.isWrittenInMainFile(
            SM.getExpansionLoc(F->getPointOfInstantiation())))
      return;
    F->setTemplateSpecializationKind(TSK_ExplicitInstantiationDeclaration);
    Waiting.push_back(F);
  }

  void addLateMembers(const DeclContext &Scope) {
    for (Decl *D : Scope.noload_decls()) {
      if (isa<NamespaceDecl, LinkageSpecDecl>(D) && !isInSystemHeader(*D))
        addLateMembers(*cast<DeclContext>(D));
      const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
      if (!Class ||
          Class->getSpecializationKind() !=
              TSK_ExplicitInstantiationDefinition ||
          isInSystemHeader(*Class))
        continue;
      for (CXXMethodDecl *Method : Class->methods())
        if (const FunctionDecl *Written =
                Method->getInstantiatedFromMemberFunction();
            Written && Written->isDefined() && !Method->isDefined() &&
            Method->getTemplateSpecializationKind() ==
                TSK_ImplicitInstantiation &&
            !Method->getTrailingRequiresClause()) {
          Method->setTemplateSpecializationKind(
              TSK_ExplicitInstantiationDeclaration,
              Class->getPointOfInstantiation());
          Waiting.push_back(Method);
        }
    }
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    addLateMembers(*Context.getTranslationUnitDecl());
    if (Waiting.empty())
      return;
    const auto Scope = reopenFileScope(*Semantics);
    for (FunctionDecl *F : std::exchange(Waiting, {})) {
      F->setTemplateSpecializationKind(TSK_ExplicitInstantiationDefinition);
      Semantics->InstantiateFunctionDefinition(F->getPointOfInstantiation(), F,
                                               /*Recursive=*/true);
    }
  }

  Sema *Semantics = nullptr;
  std::vector<FunctionDecl *> Waiting;
};

class PutOffInstances : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<LateInstances>();
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return isTranslatedFromNvcc(Compiler);
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<PutOffInstances>
    Registration("gpu-lambda-late-instances",
                 "Makes explicit instantiations at the end of the file");

} // namespace
} // namespace gpulambda
