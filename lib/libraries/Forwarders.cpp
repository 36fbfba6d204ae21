#include "libraries/Forwarders.h"
#include "ast/DroppedStatements.h"
#include "ast/ExecutionSpace.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace gpulambda {

static bool testsForFailure(const Expr *Condition) {
  const auto IsStatus = [](const Expr *E) {
    return isRuntimeStatus(E->IgnoreParenImpCasts()->getType());
  };
  const auto *Test = dyn_cast<BinaryOperator>(Condition->IgnoreParenImpCasts());
  if (!Test)
    return IsStatus(Condition);
  const auto IsSuccess = [](const Expr *E) {
    return nameOf(namedBy(*E->IgnoreParenImpCasts())).ends_with("Success");
  };
  return Test->getOpcode() == BO_NE &&
         (IsSuccess(Test->getLHS()) || IsSuccess(Test->getRHS()));
}

/// Adds the calls in \p S that may matter. False if it does anything else than
/// to call, to test and to set its own variables, unless a call has failed.
bool Forwarders::findWork(const Stmt *S, SmallVectorImpl<Call> &Work) {
  if (!S)
    return true;
  if (const auto *If = dyn_cast<IfStmt>(S);
      If && If->getCond() && testsForFailure(If->getCond()))
    return llvm::all_of(If->children(), [&](const Stmt *Part) {
      return Part == If->getThen() || findWork(Part, Work);
    });
  if (const std::optional<Call> C = asCall(*S)) {
    if (!isIdle(*C->Callee))
      Work.push_back(*C);
  } else if (const auto *Write = dyn_cast<BinaryOperator>(S);
             Write && Write->isAssignmentOp()) {
    const VarDecl *Var = asVariable(*Write->getLHS());
    if (!Var || !isRuntimeStatus(Var->getType()) || !Var->hasLocalStorage())
      return false;
  } else if (isa<CallExpr, LambdaExpr, CXXNewExpr, CXXDeleteExpr, AsmStmt>(S) ||
             (isa<UnaryOperator>(S) &&
              cast<UnaryOperator>(S)->isIncrementDecrementOp())) {
    return false;
  }
  return llvm::all_of(S->children(),
                      [&](const Stmt *Part) { return findWork(Part, Work); });
}

/// As the check of a status, and what it prints with.
bool Forwarders::isIdle(const FunctionDecl &F) {
  if (isLibraryCode(F))
    return llvm::is_contained({"printf", "fprintf", "__assert_fail"},
                              nameOf(&F)) ||
           (nameOf(&F).contains("Error") &&
            runtimeFunction(F, P).Does == Effect::Keeps);
  // The first entry ends a recursion.
  if (const auto [Entry, IsNew] = Idle.try_emplace(&F); !IsNew)
    return Entry->second;
  SmallVector<Call, 1> Work;
  const bool Is = F.getBody() && !isa<CXXMethodDecl>(F) &&
                  !annotationOf(F).Kernel && findWork(F.getBody(), Work) &&
                  Work.empty() && isWhollySeen(*F.getDefinition(), P);
  return Idle[&F] = Is;
}

static bool alwaysRuns(const Expr &Site, const FunctionDecl &F,
                       const Program &P) {
  const auto RunsPart = [&](const Stmt *Part) {
    const Stmt *Outer = P.parentOf(*Part);
    if (const auto *Once = dyn_cast_or_null<DoStmt>(Outer))
      return constantValueOf(*Once->getCond(), P.context()) == 0;
    if (const auto *If = dyn_cast_or_null<IfStmt>(Outer))
      return Part != If->getThen() && Part != If->getElse();
    if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(Outer))
      return !Binary->isLogicalOp();
    return !Outer || isa<CompoundStmt, DeclStmt, ReturnStmt, CallExpr, CastExpr,
                         ParenExpr, ExprWithCleanups>(Outer);
  };
  const auto LeavesEarlier = [&](const Stmt &S) {
    return isa<ReturnStmt, GotoStmt, BreakStmt>(S) && !encloses(S, Site, P) &&
           P.sources().isBeforeInTranslationUnit(S.getBeginLoc(),
                                                 Site.getBeginLoc());
  };
  return llvm::all_of(outwardsFrom(Site, P), RunsPart) &&
         !containsStmt(F, Lambdas::Skip, LeavesEarlier);
}

RuntimeFunction Forwarders::read(const FunctionDecl &F) {
  SmallVector<Call, 1> Work;
  if (!findWork(F.getBody(), Work) || Work.size() != 1)
    return {};
  const Call &Inner = Work.front();
  RuntimeFunction Known = runtimeFunction(*Inner.Callee, P);
  if (!llvm::is_contained({Effect::Stores, Effect::Transfers, Effect::Frees},
                          Known.Does) ||
      Known.Family == Allocator::Host || !alwaysRuns(*Inner.Site, F, P))
    return {};
  SmallVector<StringRef> Meanings(F.getNumParams(), "other");
  SmallVector<StringRef> Theirs;
  StringRef(Known.Does == Effect::Frees && Known.Parameters.empty()
                ? "pointer"
                : Known.Parameters.c_str())
      .split(Theirs, ' ');
  for (auto [Meaning, Arg] : llvm::zip(Theirs, Inner.Args)) {
    const auto *Param =
        dyn_cast_or_null<ParmVarDecl>(asVariable(*Arg->IgnoreParenCasts()));
    const std::optional<int64_t> Value = constantValueOf(*Arg, P.context());
    if (Param && !Param->getType()->isReferenceType() &&
        !Meaning.ends_with("symbol") && mentionsOf(*Param, F, P).size() == 1)
      Meanings[Param->getFunctionScopeIndex()] = Meaning;
    else if (Meaning == "kind" && Value)
      Known.Way = static_cast<Direction>(*Value);
    else if (Meaning != "stream" || !isa<CXXDefaultArgExpr>(Arg))
      return {};
  }
  // The first parameter is the buffer, unless that is copied.
  if ((Known.Does == Effect::Stores &&
       !llvm::is_contained(Meanings, "bytes")) ||
      (Known.Does != Effect::Transfers &&
       !llvm::is_contained({"result", "pointer"}, Meanings.front())))
    return {};
  Known.Parameters = llvm::join(Meanings, " ");
  Known.IsForwarded = true;
  // A comment in it can silence a finding only while the finding leads there.
  const SourceManager &SM = P.sources();
  return isWhollySeen(F, P) &&
                 !SM.getBufferData(SM.getFileID(SM.getFileLoc(F.getLocation())))
                      .contains("NOLINT")
             ? Known
             : RuntimeFunction();
}

RuntimeFunction Forwarders::describe(const FunctionDecl &F) {
  const FunctionDecl *Definition = F.getDefinition();
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  if (!Definition || !F.getNumParams() || !F.getIdentifier() ||
      F.isVariadic() || (Method && Method->isVirtual()) ||
      (!F.getReturnType()->isVoidType() && !isRuntimeStatus(F.getReturnType())))
    return {};
  if (const Annotation Marked = annotationOf(F); Marked.Device || Marked.Kernel)
    return {};
  // The first entry ends a recursion.
  if (const auto [Entry, IsNew] = Described.try_emplace(Definition); !IsNew)
    return Entry->second;
  const RuntimeFunction Known = read(*Definition);
  return Described[Definition] = Known;
}

} // namespace gpulambda
