#include "checks/memory/SwappedLaunch.h"
#include "analysis/ChangedVariables.h"
#include "support/LaunchLimits.h"

namespace gpulambda {
namespace {

class Dimensions {
public:
  explicit Dimensions(const Program &P) : P(P) {}

  /// The x, y and z of a dim3, as far as they are written.
  SmallVector<const Expr *, 3> of(const Expr &Size) const {
    const Expr *Made = stripCopies(&definitionOf(Size));
    if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Made))
      Made = stripCopies(Cast->getSubExpr());
    const auto *Constructed = dyn_cast<CXXConstructExpr>(Made);
    if (!Constructed)
      return {Made};
    return {Constructed->getArgs(),
            Constructed->getArgs() + Constructed->getNumArgs()};
  }

  std::optional<int64_t> valueOf(const Expr &Number) const {
    const Expr &Value = definitionOf(Number);
    const auto *Member = dyn_cast<MemberExpr>(&Value);
    const auto *Field =
        Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
    if (!Field || nameOf(Field->getParent()) != "dim3")
      return constantValueOf(Value, P.context());
    const auto Parts = of(*Member->getBase());
    return Parts.size() == 3
               ? constantValueOf(definitionOf(*Parts[Field->getFieldIndex()]),
                                 P.context())
               : std::nullopt;
  }

  /// As "n / d + 1" and "(n + d - 1) / d" do, for an n that is no constant.
  bool roundsUpBy(const Expr &Number, int64_t Divisor) const {
    const auto *Outer = dyn_cast<BinaryOperator>(&definitionOf(Number));
    if (!Outer)
      return false;
    const bool AddsOne =
        Outer->getOpcode() == BO_Add && valueOf(*Outer->getRHS()) == 1;
    const auto *Ratio =
        AddsOne ? dyn_cast<BinaryOperator>(Outer->getLHS()->IgnoreParenCasts())
                : Outer;
    if (!Ratio || Ratio->getOpcode() != BO_Div ||
        valueOf(*Ratio->getRHS()) != Divisor)
      return false;
    const auto *Sum =
        dyn_cast<BinaryOperator>(Ratio->getLHS()->IgnoreParenCasts());
    return (AddsOne || (Sum && Sum->isAdditiveOp())) &&
           !isFixed(*Ratio->getLHS()) && !mayBeBounded(*Ratio->getLHS());
  }

private:
  /// The value that \p E has, if it names a variable that keeps its first one.
  const Expr &definitionOf(const Expr &E) const {
    const Expr *Value = stripCopies(E.IgnoreParenCasts())->IgnoreParenCasts();
    const VarDecl *Var = asVariable(*Value);
    return Var && keepsFirstValue(*Var, P)
               ? *stripCopies(Var->getInit())->IgnoreParenCasts()
               : *Value;
  }

  /// The flow analysis judges such numbers by their values.
  bool isFixed(const Expr &Number) const {
    const auto *Binary = dyn_cast<BinaryOperator>(Number.IgnoreParenCasts());
    return Binary ? isFixed(*Binary->getLHS()) && isFixed(*Binary->getRHS())
                  : valueOf(Number).has_value();
  }

  /// Whether a function compares one of its variables in \p Size with a limit.
  bool mayBeBounded(const Expr &Size) const {
    return containsStmt(&Size, Lambdas::Skip, [&](const Stmt &Part) {
      const VarDecl *Var = asVariable(Part);
      const FunctionDecl *Owner = Var ? enclosingFunction(*Var) : nullptr;
      return Owner && containsStmt(*Owner, Lambdas::Enter, [&](const Stmt &S) {
               const auto *Test = dyn_cast<BinaryOperator>(&S);
               return Test && Test->isRelationalOp() &&
                      namedVariable(Test->getLHS()) == Var &&
                      valueOf(*Test->getRHS()) > MostThreadsInBlock;
             });
    });
  }

  const Program &P;
};

} // namespace

bool areSwapped(const Expr &Grid, const Expr &Block, const Program &P) {
  if (Grid.isInstantiationDependent() || Block.isInstantiationDependent())
    return false;
  const Dimensions Sizes(P);
  int64_t Volume = 1;
  bool Covers = false;
  for (auto [Blocks, Threads] :
       llvm::zip_longest(Sizes.of(Grid), Sizes.of(Block))) {
    const int64_t Fixed = Blocks ? Sizes.valueOf(**Blocks).value_or(0) : 1;
    if (Fixed < 1 || Fixed > MostThreadsInBlock)
      return false;
    Volume *= Fixed;
    Covers |= Threads && Fixed > 1 && Sizes.roundsUpBy(**Threads, Fixed);
  }
  return Covers && Volume <= MostThreadsInBlock && Volume % WarpSize == 0;
}

} // namespace gpulambda
