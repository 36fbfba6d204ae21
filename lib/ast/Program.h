// The project's own code in one translation unit, indexed once for all checks.
#pragma once

#include "ast/Described.h"
#include "ast/Dialect.h"
#include "source/Conditionals.h"
#include "support/Bounds.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include <memory>

namespace gpulambda {

/// A call, and the function that makes it; none in a global's initialiser.
struct CallSite : Call {
  const FunctionDecl *Caller = nullptr;
};

class Program : public std::enable_shared_from_this<Program> {
public:
  Program(ASTContext &Context, Preprocessor &PP, AnalysisOptions Options);

  const AnalysisOptions &options() const { return Options; }
  Preprocessor &preprocessor() const { return PP; }
  ASTContext &context() const { return Context; }
  const SourceManager &sources() const;
  TokenIndex &tokens() const { return Tokens; }
  Conditionals &conditionals() const { return Branches; }

  /// Every function and lambda: as written, and each instance of a template.
  ArrayRef<const FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }
  ArrayRef<const LambdaExpr *> lambdas() const { return AllLambdas; }
  ArrayRef<const CXXRecordDecl *> classes() const {
    return Classes.getArrayRef();
  }
  /// Variables, aliases and assertions at namespace scope.
  ArrayRef<const Decl *> globals() const { return Globals; }
  /// The calls in code that is no template, or an instance of one.
  ArrayRef<CallSite> calls() const { return Calls; }

  ArrayRef<const CallSite *> callsOf(const FunctionDecl &Callee) const;
  /// The function that makes \p C, which is one of calls().
  const FunctionDecl *callerOf(const Call &C) const {
    return Callers.lookup(C.Site);
  }
  const LambdaExpr *lambdaOf(const CXXRecordDecl *Closure) const {
    return LambdaByClosure.lookup(Closure);
  }
  /// The lambdas that stand at one place: as written, then its instances.
  ArrayRef<const LambdaExpr *> formsOf(const LambdaExpr &Lambda) const {
    return LambdasByPlace.find(Lambda.getBeginLoc())->second;
  }
  /// The instances of the template that \p Written is or lies in.
  ArrayRef<const FunctionDecl *> instancesOf(const FunctionDecl &Written) const;
  const Stmt *parentOf(const Stmt &S) const { return Parents.lookup(&S); }
  /// The variable that \p Init is the whole initialiser of.
  const VarDecl *variableInitialisedBy(const Expr &Init) const {
    return Initialised.lookup(stripCopies(&Init));
  }

  bool isDefined(StringRef Macro) const;
  const Dialect &dialect() const { return Compiler; }
  /// The project's own, and then the built-in ones.
  Descriptions descriptions() const { return Described; }
  Descriptions ownDescriptions() const {
    return descriptions().take_front(Options.Descriptions.size());
  }

  /// How often the analyses of this unit's AST have given up.
  BoundCounts &reached() const { return Reached; }

  /// An analysis, made on first use from this program and then shared.
  template <class Analysis> Analysis &get() const {
    static char Key;
    if (!Analyses.count(&Key)) {
      auto Made = std::make_shared<Analysis>(*this);
      Analyses[&Key] = std::move(Made);
    }
    return *static_cast<Analysis *>(Analyses[&Key].get());
  }

private:
  void addDecl(const Decl &D);
  void addFunction(const FunctionDecl &F);
  void addStmt(const Stmt &S, const FunctionDecl *Owner);

  ASTContext &Context;
  Preprocessor &PP;
  AnalysisOptions Options;
  const Dialect Compiler{PP, Options};
  std::vector<const Description *> Described;
  mutable TokenIndex Tokens{PP};
  mutable Conditionals Branches{PP, Tokens};
  llvm::SetVector<const FunctionDecl *> Functions;
  llvm::SetVector<const CXXRecordDecl *> Classes;
  std::vector<const LambdaExpr *> AllLambdas;
  std::vector<const Decl *> Globals;
  std::vector<CallSite> Calls;
  llvm::DenseMap<const FunctionDecl *, SmallVector<const CallSite *, 2>>
      CallsByCallee;
  llvm::DenseMap<const Expr *, const FunctionDecl *> Callers;
  llvm::DenseMap<const CXXRecordDecl *, const LambdaExpr *> LambdaByClosure;
  llvm::DenseMap<SourceLocation, SmallVector<const LambdaExpr *, 1>>
      LambdasByPlace;
  llvm::DenseMap<SourceLocation, SmallVector<const FunctionDecl *, 1>>
      InstancesByPlace;
  llvm::DenseMap<const Stmt *, const Stmt *> Parents;
  llvm::DenseMap<const Expr *, const VarDecl *> Initialised;
  mutable BoundCounts Reached;
  mutable llvm::DenseMap<const void *, std::shared_ptr<void>> Analyses;
};

} // namespace gpulambda
