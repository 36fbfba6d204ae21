#include "analysis/PathTests.h"
#include "ast/Parents.h"

namespace gpulambda {

static bool isJump(const Stmt *S) {
  return isa_and_nonnull<ReturnStmt, BreakStmt, ContinueStmt>(S);
}

static void add(const Expr &Condition, bool Holds,
                SmallVectorImpl<PathTest> &Into) {
  const Expr &Bare = *Condition.IgnoreParenImpCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(&Bare);
  const auto *Unary = dyn_cast<UnaryOperator>(&Bare);
  if (Binary && Binary->getOpcode() == (Holds ? BO_LAnd : BO_LOr)) {
    add(*Binary->getLHS(), Holds, Into);
    add(*Binary->getRHS(), Holds, Into);
  } else if (Unary && Unary->getOpcode() == UO_LNot) {
    add(*Unary->getSubExpr(), !Holds, Into);
  } else {
    Into.push_back({&Bare, Holds});
  }
}

std::optional<Comparison> asComparison(const PathTest &Test) {
  const auto *Binary = dyn_cast<BinaryOperator>(Test.Condition);
  if (!Binary || !Binary->isRelationalOp())
    return std::nullopt;
  const BinaryOperatorKind Code =
      Test.Holds ? Binary->getOpcode()
                 : BinaryOperator::negateComparisonOp(Binary->getOpcode());
  const Expr *Left = Binary->getLHS()->IgnoreParenCasts(),
             *Right = Binary->getRHS()->IgnoreParenCasts();
  const bool IsStrict = Code == BO_LT || Code == BO_GT;
  return Code == BO_LT || Code == BO_LE ? Comparison{Left, Right, IsStrict}
                                        : Comparison{Right, Left, IsStrict};
}

/// The test by which \p Outer decides whether its part \p Inner runs.
static std::optional<PathTest> testFor(const Stmt &Inner, const Stmt &Outer) {
  PathTest Found{nullptr, true};
  if (const auto *If = dyn_cast<IfStmt>(&Outer))
    Found = {If->getCond(), &Inner != If->getElse()};
  else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Outer))
    Found = {Choice->getCond(), &Inner != Choice->getFalseExpr()};
  else if (const auto *For = dyn_cast<ForStmt>(&Outer))
    Found.Condition = &Inner == For->getInit() ? nullptr : For->getCond();
  else if (const auto *While = dyn_cast<WhileStmt>(&Outer))
    Found.Condition = While->getCond();
  else if (const auto *Switch = dyn_cast<SwitchStmt>(&Outer))
    Found.Condition = Switch->getCond();
  else if (const auto *Binary = dyn_cast<BinaryOperator>(&Outer);
           Binary && Binary->isLogicalOp())
    Found = {Binary->getLHS(), Binary->getOpcode() == BO_LAnd};
  return Found.Condition && Found.Condition != &Inner ? std::optional(Found)
                                                      : std::nullopt;
}

const Expr *testOfExit(const Stmt &S) {
  const auto *If = dyn_cast<IfStmt>(&S);
  const Stmt *Last = If && !If->getElse() ? If->getThen() : nullptr;
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Last))
    Last = Block->body_back();
  return isJump(Last) ? If->getCond() : nullptr;
}

void PathTests::readJump(const Stmt &Jump) {
  for (const Stmt *Inner = &Jump; const Stmt *Outer = Parents.lookup(Inner);
       Inner = Outer) {
    const bool IsLoop = isLoop(Outer);
    if (IsLoop && !isa<ContinueStmt>(Jump))
      Ended.insert(Outer);
    if ((IsLoop && !isa<ReturnStmt>(Jump)) ||
        (isa<SwitchStmt>(Outer) && isa<BreakStmt>(Jump)))
      return;
    if (isa<CompoundStmt>(Outer) && !llvm::is_contained(Exits[Outer], Inner))
      Exits[Outer].push_back(Inner);
  }
}

std::optional<SmallVector<PathTest>>
PathTests::before(const Stmt &S, const FunctionDecl &Owner) {
  if (std::exchange(Current, &Owner) != &Owner) {
    Exits.clear();
    Ended.clear();
    Parents.clear();
    HasGoto = false;
    forEachEvaluatedStmt(Owner, Lambdas::Skip, [&](const Stmt &Part) {
      for (const Stmt *Child : Part.children())
        Parents[Child] = &Part;
      // A thread may exit by an instruction of its own.
      const auto *Assembly = dyn_cast<AsmStmt>(&Part);
      HasGoto |= isa<GotoStmt, IndirectGotoStmt>(Part) ||
                 (Assembly && !Assembly->getNumOutputs());
      const auto *C = dyn_cast<CallExpr>(&Part);
      if (isJump(&Part))
        readJump(Part);
      else if (isa<CXXThrowExpr>(Part) || (C && C->getDirectCallee() &&
                                           C->getDirectCallee()->isNoReturn()))
        for (const Stmt *Outer = &Part; Outer; Outer = Parents.lookup(Outer))
          Ended.insert(Outer);
    });
  }
  if (HasGoto)
    return std::nullopt;
  SmallVector<PathTest> Tests;
  for (const Stmt *Inner = &S; Inner != Owner.getBody();
       Inner = P.parentOf(*Inner)) {
    const Stmt *Outer = P.parentOf(*Inner);
    if (!Outer)
      return std::nullopt;
    if (const std::optional<PathTest> Own = testFor(*Inner, *Outer))
      add(*Own->Condition, Own->Holds, Tests);
    const auto Left = Exits.find(Outer);
    if (Left == Exits.end())
      continue;
    for (const Stmt *Earlier : Outer->children()) {
      if (Earlier == Inner)
        break;
      if (!llvm::is_contained(Left->second, Earlier))
        continue;
      const Expr *Test = testOfExit(*Earlier);
      if (!Test)
        return std::nullopt;
      add(*Test, /*Holds=*/false, Tests);
    }
  }
  return Tests;
}

} // namespace gpulambda
