#include "analysis/FirstThread.h"
#include "analysis/ChangedVariables.h"
#include "analysis/PathTests.h"
#include "analysis/ThreadIndices.h"
#include "ast/Parents.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {
namespace {

constexpr unsigned DefinitionsFollowed = 8;

class FirstValues {
public:
  FirstValues(const Expr &Use, const FunctionDecl &Owner, const Program &P)
      : Use(Use), Owner(Owner), P(P) {}

  /// An upper bound, as "i < n", lets the first value of its number pass.
  void pass(const PathTest &Test) {
    const std::optional<Comparison> Below = asComparison(Test);
    doubt(Below && !containsStmt(Below->Number, Lambdas::Skip,
                                 llvm::IsaPred<ArraySubscriptExpr, CallExpr>)
              ? *Below->Limit
              : *Test.Condition);
  }

  bool isZero(const Expr &Index, unsigned Depth = 0) const {
    const Expr &Bare = *Index.IgnoreParenCasts();
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Bare)) {
      const bool Left = isZero(*Binary->getLHS(), Depth);
      if (Binary->getOpcode() == BO_Mul)
        return Left || isZero(*Binary->getRHS(), Depth);
      if (Binary->getOpcode() == BO_Add)
        return Left && isZero(*Binary->getRHS(), Depth);
      return Left && (Binary->isMultiplicativeOp() || Binary->isShiftOp());
    }
    if (containsStmt(&Bare, Lambdas::Skip, [&](const Stmt &S) {
          return Doubted.contains(asVariable(S));
        }))
      return false;
    if (const std::optional<ThreadIndex> Own = asThreadIndex(Bare))
      return Own->Of <= ThreadIndex::BlockIdx;
    const VarDecl *Var = asVariable(Bare);
    if (!Var || !Var->isLocalVarDecl() || !Var->getInit())
      return constantValueOf(Bare, P.context()) == 0;
    return Depth < DefinitionsFollowed && enclosingFunction(*Var) == &Owner &&
           !mayHaveChanged(*Var) && isZero(*Var->getInit(), Depth + 1);
  }

private:
  /// A flag stands for the tests that it is set from.
  void doubt(const Expr &Test) {
    forEachStmt(&Test, Lambdas::Skip, [&](const Stmt &S) {
      const VarDecl *Var = asVariable(S);
      if (!Var || !Doubted.insert(Var).second ||
          !Var->getType()->isBooleanType())
        return;
      if (Var->getInit())
        doubt(*Var->getInit());
      for (const Stmt *Change : changesOf(*Var, P))
        doubt(cast<Expr>(withWrappers<Expr>(*Change, P)));
    });
  }

  /// The step of a loop around the use comes after it.
  bool mayHaveChanged(const VarDecl &Var) const {
    const SourceManager &Sources = P.sources();
    return llvm::any_of(changesOf(Var, P), [&](const Stmt *Change) {
      const Stmt &Whole = withWrappers<Expr>(*Change, P);
      const auto *Loop = dyn_cast_or_null<ForStmt>(P.parentOf(Whole));
      return !(Loop && Loop->getInc() == &Whole && encloses(*Loop, Use, P)) &&
             !(Sources.getExpansionLoc(Use.getBeginLoc()) <
               Sources.getExpansionLoc(Change->getBeginLoc()));
    });
  }

  const Expr &Use;
  const FunctionDecl &Owner;
  const Program &P;
  /// The variables that are tested other than by an upper bound.
  llvm::SmallPtrSet<const VarDecl *, 8> Doubted;
};

} // namespace

bool isUsedByFirstThread(const ArraySubscriptExpr &Element,
                         const FunctionDecl &Owner, const Program &P) {
  FirstValues Values(Element, Owner, P);
  const auto Tests = Values.isZero(*Element.getIdx())
                         ? P.get<PathTests>().before(Element, Owner)
                         : std::nullopt;
  if (!Tests)
    return false;
  for (const PathTest &Test : *Tests)
    Values.pass(Test);
  return Values.isZero(*Element.getIdx());
}

} // namespace gpulambda
