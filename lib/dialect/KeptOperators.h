// clang drops a statement with a refused subscript, which the checks need, and
// does not instantiate a refused call operator, which the fixes need.
#pragma once

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Decl.h"
#include "clang/Sema/SemaConsumer.h"

namespace gpulambda {

/// Lets device code call the host's operators of those two kinds.
class KeptOperators : public clang::SemaConsumer,
                      public clang::ASTMutationListener {
protected:
  clang::ASTMutationListener *GetASTMutationListener() override { return this; }
  void CompletedTagDefinition(const clang::TagDecl *Tag) override;
  bool shouldSkipFunctionBody(clang::Decl *) override { return true; }

  /// Only these may be changed: a later definition would no longer match its
  /// declaration.
  static llvm::SmallVector<clang::FunctionDecl *, 2>
  operatorsDefinedIn(const clang::TagDecl &Tag);
};

} // namespace gpulambda
