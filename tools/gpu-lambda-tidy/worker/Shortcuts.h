// Spares clang the work on library code that no gpu-lambda check looks at.
#pragma once

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTMutationListener.h"

namespace gpulambda {

/// Must come before the consumer that runs the checks.
class Shortcuts : public clang::ASTConsumer, public clang::ASTMutationListener {
public:
  void HandleTranslationUnit(clang::ASTContext &Context) override;

private:
  ASTMutationListener *GetASTMutationListener() override { return this; }
  void DeclarationMarkedUsed(const clang::Decl *D) override;
};

} // namespace gpulambda
