#include "checks/callables/Updates.h"
#include "ast/CallGraph.h"
#include "ast/ExecutionSpace.h"

namespace gpulambda {

bool passesMany(const Expr *Condition) {
  const auto *Test = dyn_cast_or_null<BinaryOperator>(
      Condition ? Condition->IgnoreParenImpCasts() : nullptr);
  if (Test && Test->isLogicalOp())
    return passesMany(Test->getLHS()) && passesMany(Test->getRHS());
  // As in "i > 0".
  const auto PicksFirst = [](const Expr *Index, const Expr *Limit) {
    const auto *Number = dyn_cast<IntegerLiteral>(Limit->IgnoreParenImpCasts());
    return Number && Number->getValue().ule(1) &&
           isa<DeclRefExpr, MemberExpr>(Index->IgnoreParenImpCasts()) &&
           Index->IgnoreParenImpCasts()->getType()->isIntegerType();
  };
  // As in "i >= n - 1".
  const auto PicksLast = [](const Expr *Limit) {
    const auto *Last = dyn_cast<BinaryOperator>(Limit->IgnoreParenImpCasts());
    return Last && Last->getOpcode() == BO_Sub &&
           isa<IntegerLiteral>(Last->getRHS()->IgnoreParenImpCasts());
  };
  return Test && Test->isRelationalOp() && !PicksLast(Test->getLHS()) &&
         !PicksLast(Test->getRHS()) &&
         !PicksFirst(Test->getLHS(), Test->getRHS()) &&
         !PicksFirst(Test->getRHS(), Test->getLHS());
}

bool namesLibraryGlobal(const Stmt &S) {
  const VarDecl *Var = asVariable(S);
  return Var && Var->hasGlobalStorage() && isLibraryCode(*Var);
}

namespace {

class UpdateFinder {
public:
  explicit UpdateFinder(const Program &P) : P(P) {}

  /// False if few iterations may get past \p S.
  bool visit(const Stmt *S) {
    if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
      return llvm::all_of(Block->body(),
                          [&](const Stmt *Part) { return visit(Part); });
    if (const auto *If = dyn_cast_or_null<IfStmt>(S); If && If->getCond()) {
      const bool GoesOn = visitUnder({{If->getCond(), true}}, If->getThen());
      if (!visitUnder({{If->getCond(), false}}, If->getElse()))
        return false;
      if (!GoesOn)
        Path.push_back({{If->getCond(), false}});
      return true;
    }
    if (const auto *Loop = dyn_cast_or_null<ForStmt>(S))
      return visitUnder({{Loop->getCond(), true}, /*IsOfLoop=*/true},
                        Loop->getBody());
    if (const auto *Loop = dyn_cast_or_null<WhileStmt>(S);
        Loop && passesMany(Loop->getCond()))
      return visitUnder({{Loop->getCond(), true}}, Loop->getBody());
    if (isa_and_nonnull<Expr, DeclStmt>(S))
      checkParts(*S);
    return !containsStmt(
        S, Lambdas::Skip,
        llvm::IsaPred<ReturnStmt, ContinueStmt, BreakStmt, GotoStmt>);
  }

  SmallVector<Update> Found;

private:
  bool visitUnder(Guard Passed, const Stmt *S) {
    const size_t Outer = Path.size();
    if (Passed.Condition)
      Path.push_back(Passed);
    const size_t Inner = Path.size();
    // An exit within it holds some back that the outer conditions do not name.
    const bool GoesOn = visit(S) && Path.size() == Inner;
    Path.truncate(Outer);
    return GoesOn;
  }

  /// As in "out[(*count)++] = x".
  void checkParts(const Stmt &S) {
    const auto *Binary = dyn_cast<BinaryOperator>(&S);
    if (isa<AbstractConditionalOperator, LambdaExpr, StmtExpr,
            UnaryExprOrTypeTraitExpr>(S) ||
        (Binary && Binary->isLogicalOp()))
      return;
    if (const auto *E = dyn_cast<Expr>(&S))
      check(*E);
    for (const Stmt *Part : S.children())
      if (Part)
        checkParts(*Part);
  }

  /// As "if (x > *largest) *largest = x".
  bool keepsExtreme(const BinaryOperator &Store) const {
    const auto *Test = dyn_cast_or_null<BinaryOperator>(
        Path.empty() ? nullptr : Path.back().Condition->IgnoreParenImpCasts());
    while (Test && Test->getOpcode() == BO_LAnd)
      Test = dyn_cast<BinaryOperator>(Test->getRHS()->IgnoreParenImpCasts());
    const auto IsCompared = [&](const Expr *E) {
      return isSame(*E->IgnoreParenImpCasts(),
                    *Test->getLHS()->IgnoreParenImpCasts()) ||
             isSame(*E->IgnoreParenImpCasts(),
                    *Test->getRHS()->IgnoreParenImpCasts());
    };
    return Test && Test->isRelationalOp() && IsCompared(Store.getLHS()) &&
           IsCompared(Store.getRHS()) &&
           !constantValueOf(*Store.getRHS(), P.context());
  }

  void check(const Expr &E) {
    const auto *Unary = dyn_cast<UnaryOperator>(&E);
    const auto *Binary = dyn_cast<BinaryOperator>(&E);
    const Expr *Target = Unary && Unary->isIncrementDecrementOp()
                             ? Unary->getSubExpr()
                         : Binary && Binary->isAssignmentOp() ? Binary->getLHS()
                                                              : nullptr;
    if (!Target || !Target->getType()->isArithmeticType() ||
        !isInMemory(*Target))
      return;
    const auto IsTarget = [&](const Stmt &S) {
      return isSame(S, *Target->IgnoreParens());
    };
    // Setting a flag gives the same whoever comes last.
    if (Binary &&
        llvm::is_contained({BO_OrAssign, BO_AndAssign}, Binary->getOpcode()))
      return;
    const bool IsStore =
        Binary && Binary->getOpcode() == BO_Assign &&
        !containsStmt(Binary->getRHS(), Lambdas::Skip, IsTarget);
    if (!IsStore || keepsExtreme(*Binary))
      Found.push_back(
          {Target, Binary ? Binary->getRHS() : nullptr, Path, IsStore,
           !Binary || constantValueOf(*Binary->getRHS(), P.context()) == 1});
  }

  bool isSame(const Stmt &One, const Stmt &Other) const {
    llvm::FoldingSetNodeID A, B;
    if (One.getStmtClass() != Other.getStmtClass())
      return false;
    One.Profile(A, P.context(), /*Canonical=*/true);
    Other.Profile(B, P.context(), /*Canonical=*/true);
    return A == B;
  }

  /// Whether \p E lies behind a pointer or a view, and not in the thread's own
  /// variables or its copy of the callable.
  static bool isInMemory(const Expr &E) {
    const Expr *Bare = E.IgnoreParenImpCasts();
    if (const VarDecl *Var = asVariable(*Bare))
      return Var->hasAttr<CUDASharedAttr>() || livesOnDevice(*Var);
    if (const auto *Member = dyn_cast<MemberExpr>(Bare))
      return Member->isArrow()
                 ? !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
                 : isInMemory(*Member->getBase());
    if (const auto *Index = dyn_cast<ArraySubscriptExpr>(Bare))
      return Index->getBase()
                 ->IgnoreParenImpCasts()
                 ->getType()
                 ->isPointerType() ||
             isInMemory(*Index->getBase());
    // What a const accessor lets be written is no part of its object.
    const auto *Accessor = dyn_cast<CXXOperatorCallExpr>(Bare);
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
        Accessor ? Accessor->getDirectCallee() : nullptr);
    if (Method)
      return Method->isConst() &&
             (isLibraryCode(*Method)
                  ? topNamespaceOf(Method) != "Kokkos" ||
                        nameOf(Method->getParent()).ends_with("View")
                  : !containsStmt(Method->getBody(), Lambdas::Skip,
                                  namesLibraryGlobal));
    return isDereference(Bare);
  }

  const Program &P;
  SmallVector<Guard> Path;
};

} // namespace

/// It may also find in this way that it is the last.
static bool mayTakeLock(const FunctionDecl &Body, const Program &P) {
  bool Found = false;
  P.get<CallGraph>().walk(Body, [&](const CallGraph::Edge &Way) {
    const StringRef Name = nameOf(Way.Callee);
    Found |= Name == "acquire" || Name == "lock" ||
             (Name.contains_insensitive("atomic") &&
              (Name.contains_insensitive("cas") ||
               Name.contains_insensitive("exch")));
    return !isLibraryCode(*Way.Callee);
  });
  return Found;
}

SmallVector<Update> updatesIn(const FunctionDecl &Body, const Program &P) {
  UpdateFinder Finder(P);
  Finder.visit(Body.getBody());
  if (!Finder.Found.empty() && mayTakeLock(Body, P))
    return {};
  return std::move(Finder.Found);
}

} // namespace gpulambda
