// Spares clang the work on library code that no gpu-lambda check looks at.
#pragma once

#include "clang/AST/ASTMutationListener.h"
#include "clang/Sema/SemaConsumer.h"
#include <vector>

namespace gpulambda {

/// Must come before the consumer that runs the checks.
class Shortcuts : public clang::SemaConsumer,
                  public clang::ASTMutationListener {
public:
  void HandleTranslationUnit(clang::ASTContext &Context) override;

private:
  void InitializeSema(clang::Sema &S) override { Semantics = &S; }
  ASTMutationListener *GetASTMutationListener() override { return this; }
  void DeclarationMarkedUsed(const clang::Decl *D) override;

  clang::Sema *Semantics = nullptr;
  std::vector<clang::FunctionDecl *> Skipped;
};

} // namespace gpulambda
