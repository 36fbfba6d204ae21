#include "analysis/IndexRanges.h"
#include "analysis/ChangedVariables.h"
#include "analysis/WrittenSizes.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace gpulambda {
namespace {

constexpr unsigned DefinitionsFollowed = 8, TermsKept = 12, CountersKept = 16;

/// What a number varies with: a bit for each axis of threadIdx and blockIdx,
/// and one for each counter.
using Sources = uint32_t;
constexpr Sources FirstCounter = 0x40, AnySource = ~0U;

using MaybeFormula = std::optional<Formula>;

Formula constant(int64_t Value) { return {{{Value, {}}}}; }

bool isSame(const Formula::Factor &One, const Formula::Factor &Other) {
  const auto *Left = std::get_if<const Expr *>(&One),
             *Right = std::get_if<const Expr *>(&Other);
  return One == Other || (Left && Right && asVariable(**Left) &&
                          asVariable(**Left) == asVariable(**Right));
}

MaybeFormula sum(MaybeFormula One, const MaybeFormula &Other) {
  if (!One || !Other)
    return std::nullopt;
  for (const Formula::Product &Added : Other->Terms) {
    auto *Alike = llvm::find_if(One->Terms, [&](const Formula::Product &Term) {
      return std::is_permutation(Term.Factors.begin(), Term.Factors.end(),
                                 Added.Factors.begin(), Added.Factors.end(),
                                 isSame);
    });
    if (Alike == One->Terms.end())
      One->Terms.push_back(Added);
    else if (llvm::AddOverflow(Alike->Constant, Added.Constant,
                               Alike->Constant))
      return std::nullopt;
    else if (!Alike->Constant)
      One->Terms.erase(Alike);
  }
  return One->Terms.size() > TermsKept ? std::nullopt : One;
}

MaybeFormula product(const MaybeFormula &One, const MaybeFormula &Other) {
  if (!One || !Other || One->Terms.size() * Other->Terms.size() > TermsKept)
    return std::nullopt;
  Formula Result;
  for (const Formula::Product &Left : One->Terms)
    for (const Formula::Product &Right : Other->Terms) {
      const auto Constant = llvm::checkedMul(Left.Constant, Right.Constant);
      if (!Constant)
        return std::nullopt;
      Result.Terms.push_back({*Constant, Left.Factors});
      append_range(Result.Terms.back().Factors, Right.Factors);
    }
  return Result;
}

/// The blockDim of a threadIdx, or the gridDim of a blockIdx.
ThreadIndex sizeFor(ThreadIndex Index) {
  return {Index.Of == ThreadIndex::ThreadIdx ? ThreadIndex::BlockDim
                                             : ThreadIndex::GridDim,
          Index.Axis};
}

/// "Number < Limit", or "<=".
struct Comparison {
  const Expr *Number, *Limit;
  bool IsStrict;
};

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

class RangeFinder {
public:
  RangeFinder(const Stmt &Use, ArrayRef<PathTest> Tests,
              const FunctionDecl &Owner, const Program &P)
      : Tests(Tests), P(P), IsKernel(annotationOf(Owner).Kernel),
        MayBeOnDevice(IsKernel || annotationOf(Owner).Device ||
                      Owner.getOverloadedOperator() == OO_Call),
        Varying(MayBeOnDevice ? Owner.getBody() : nullptr) {
    for (const Stmt *S = &Use; S && S != Owner.getBody(); S = P.parentOf(*S))
      if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
        Varying = MayBeOnDevice ? Varying : S;
        if (const auto *Loop = dyn_cast<ForStmt>(S))
          addCounter(*Loop);
      }
  }

  std::optional<IndexRange> find(const Expr &Index) {
    const MaybeFormula Last = largest(Index, 0);
    if (!Last || !Used)
      return std::nullopt;
    for (auto [Position, Test] : llvm::enumerate(Tests))
      if (!Applied[Position] && sourcesOf(*Test.Condition, 0) & Used &&
          !onlySkipsStart(Test))
        return std::nullopt;
    Used = 0;
    IgnoresThreadTests = true;
    return IndexRange{*Last, largest(Index, 0), HasFixedLimit};
  }

private:
  struct Counter {
    const VarDecl *Var;
    const Expr *Start;
  };

  void addCounter(const ForStmt &Loop) {
    const auto *Declared = dyn_cast_or_null<DeclStmt>(Loop.getInit());
    const auto *Set = dyn_cast_or_null<BinaryOperator>(Loop.getInit());
    const auto *Next = dyn_cast_or_null<UnaryOperator>(Loop.getInc());
    const auto *Step = dyn_cast_or_null<CompoundAssignOperator>(Loop.getInc());
    const VarDecl *Var = Next && Next->isIncrementOp()
                             ? asVariable(*Next->getSubExpr())
                         : Step && Step->getOpcode() == BO_AddAssign
                             ? asVariable(*Step->getLHS())
                             : nullptr;
    if (!Var || !Var->hasLocalStorage() || Counters.size() == CountersKept ||
        isChangedWithin(*Var, *Loop.getBody(), P) ||
        P.get<PathTests>().mayEndEarly(Loop))
      return;
    const Expr *Start = Declared && llvm::is_contained(Declared->decls(), Var)
                            ? Var->getInit()
                        : Set && Set->getOpcode() == BO_Assign &&
                                asVariable(*Set->getLHS()) == Var
                            ? Set->getRHS()
                            : nullptr;
    if (Start && (!Step || leavesNoGap(*Start, *Step->getRHS())))
      Counters.push_back({Var, Start});
  }

  /// Whether it steps by 1, or by the number of the threads that it starts at.
  bool leavesNoGap(const Expr &Start, const Expr &Step) const {
    const MaybeFormula Stride = uniform(Step, 0);
    if (!Stride || Stride->Terms.size() != 1 || Stride->Terms[0].Constant != 1)
      return false;
    const auto &Factors = Stride->Terms[0].Factors;
    const auto Sizes = sizesCountedBy(Start, 0);
    return Factors.empty() ||
           (Factors.size() == Sizes.size() &&
            llvm::all_of(Sizes, [&](ThreadIndex Size) {
              return llvm::is_contained(Factors, Formula::Factor(Size));
            }));
  }

  const Counter *counterOf(const VarDecl *Var) const {
    const auto *Found = llvm::find_if(
        Counters, [&](const Counter &Known) { return Known.Var == Var; });
    return Found == Counters.end() ? nullptr : Found;
  }

  /// Null unless \p E names a local that keeps it.
  const Expr *valueOf(const Expr &E, unsigned Depth) const {
    const VarDecl *Var = asVariable(E);
    return Var && Var->isLocalVarDecl() && Depth < DefinitionsFollowed &&
                   keepsFirstValue(*Var, P)
               ? Var->getInit()->IgnoreParenCasts()
               : nullptr;
  }

  Sources sourcesOf(const Stmt &S, unsigned Depth) const {
    const auto *E = dyn_cast<Expr>(&S);
    if (!E || isa<UnaryExprOrTypeTraitExpr>(E))
      return E ? 0 : AnySource;
    if (const std::optional<ThreadIndex> Own = asThreadIndex(*E))
      return Own->Of <= ThreadIndex::BlockIdx ? 1U << (3 * Own->Of + Own->Axis)
                                              : 0;
    if (const VarDecl *Var = asVariable(S)) {
      if (const Counter *Known = counterOf(Var))
        return Depth == DefinitionsFollowed
                   ? AnySource
                   : FirstCounter << (Known - Counters.begin()) |
                         sourcesOf(*Known->Start, Depth + 1);
      if (const Expr *Value = valueOf(*E, Depth))
        return sourcesOf(*Value, Depth + 1);
      const bool MayVary =
          Var->hasLocalStorage() && Varying &&
          (Depth == DefinitionsFollowed || isChangedWithin(*Var, *Varying, P));
      return MayVary ? AnySource : 0;
    }
    // Any function of the device may ask for the thread's index.
    Sources All =
        MayBeOnDevice && isa<CallExpr, CXXConstructExpr>(E) ? AnySource : 0;
    for (const Stmt *Part : S.children())
      All |= Part ? sourcesOf(*Part, Depth) : 0;
    return All;
  }

  /// If \p Number is a thread's index in its block or grid, and so takes every
  /// value up to its last: the sizes whose product is the number of its values.
  SmallVector<ThreadIndex, 2> sizesCountedBy(const Expr &Number,
                                             unsigned Depth) const {
    const auto IndexIn = [&](const Expr *Part) {
      const Expr *Value = valueOf(*Part, Depth);
      return asThreadIndex(Value ? *Value : *Part);
    };
    if (const Expr *Value = valueOf(*Number.IgnoreParenCasts(), Depth))
      return sizesCountedBy(*Value, Depth + 1);
    const auto Terms = operandsOf(Number, BO_Add);
    const bool IsFirst = IndexIn(Terms.front()).has_value();
    const std::optional<ThreadIndex> Own =
        IndexIn(IsFirst ? Terms.front() : Terms.back());
    if (!Own || Own->Of > ThreadIndex::BlockIdx || Terms.size() > 2)
      return {};
    if (Terms.size() == 1)
      return {sizeFor(*Own)};
    const auto Factors = operandsOf(*Terms[IsFirst], BO_Mul);
    const auto Has = [&](ThreadIndex Wanted) {
      return llvm::any_of(Factors, [&](const Expr *Factor) {
        return IndexIn(Factor) == Wanted;
      });
    };
    const ThreadIndex Block{ThreadIndex::BlockIdx, Own->Axis};
    if (Own->Of != ThreadIndex::ThreadIdx || Factors.size() != 2 ||
        !Has(Block) || !Has(sizeFor(*Own)))
      return {};
    return {sizeFor(*Own), sizeFor(Block)};
  }

  bool onlySkipsStart(const PathTest &Test) const {
    const std::optional<Comparison> Above = asComparison(Test);
    const auto *Start =
        Above ? dyn_cast<IntegerLiteral>(Above->Number) : nullptr;
    return Start && Start->getValue().ule(1) && asVariable(*Above->Limit);
  }

  /// The value of \p Number, which does not vary.
  MaybeFormula uniform(const Expr &Number, unsigned Depth) const {
    const Expr &E = *Number.IgnoreParenCasts();
    if (!E.getType()->isIntegralOrEnumerationType() && !asThreadIndex(E))
      return std::nullopt;
    if (const std::optional<int64_t> Value =
            constantValueOf(Number, P.context()))
      return llvm::isInt<32>(*Value) ? MaybeFormula(constant(*Value))
                                     : std::nullopt;
    if (const std::optional<ThreadIndex> Size = asThreadIndex(E))
      return IsKernel ? MaybeFormula({{{1, {*Size}}}}) : std::nullopt;
    if (const Expr *Value = MayBeOnDevice ? valueOf(E, Depth) : nullptr)
      if (MaybeFormula Expanded = uniform(*Value, Depth + 1))
        return Expanded;
    if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
      return combine(Binary->getOpcode(), uniform(*Binary->getLHS(), Depth),
                     uniform(*Binary->getRHS(), Depth));
    const auto IsName = [](const Stmt &S) {
      return isa<DeclRefExpr, MemberExpr, CXXThisExpr, CastExpr, ParenExpr>(S);
    };
    return containsStmt(&E, Lambdas::Skip, std::not_fn(IsName))
               ? std::nullopt
               : MaybeFormula({{{1, {&E}}}});
  }

  static MaybeFormula combine(BinaryOperatorKind Code, const MaybeFormula &Left,
                              const MaybeFormula &Right) {
    return Code == BO_Add   ? sum(Left, Right)
           : Code == BO_Sub ? sum(Left, product(Right, constant(-1)))
           : Code == BO_Mul ? product(Left, Right)
                            : std::nullopt;
  }

  /// Two parts of an index are at their largest together only if they vary
  /// with different things.
  bool use(Sources Own) { return (std::exchange(Used, Used | Own) & Own) == 0; }

  /// The position of the first test that bounds \p Number from above.
  std::optional<size_t> boundOf(const Expr &Number) const {
    const VarDecl *Var = asVariable(Number);
    const std::optional<ThreadIndex> Own = asThreadIndex(Number);
    for (auto [Position, Test] : llvm::enumerate(Tests))
      if (const std::optional<Comparison> Below = asComparison(Test);
          Below && (Var ? asVariable(*Below->Number) == Var
                        : Own && asThreadIndex(*Below->Number) == Own))
        return Position;
    return std::nullopt;
  }

  MaybeFormula largestBelow(size_t Position, bool IsOfThread, unsigned Depth) {
    const Comparison Below = *asComparison(Tests[Position]);
    if (sourcesOf(*Below.Limit, Depth))
      return std::nullopt;
    Applied.set(Position);
    const MaybeFormula Limit = uniform(*Below.Limit, Depth);
    HasFixedLimit |=
        IsOfThread && Limit &&
        llvm::all_of(Limit->Terms, [](const Formula::Product &Term) {
          return Term.Factors.empty();
        });
    return Below.IsStrict ? sum(Limit, constant(-1)) : Limit;
  }

  MaybeFormula largest(const Expr &Number, unsigned Depth) {
    const Expr &E = *Number.IgnoreParenCasts();
    const Sources Own = sourcesOf(E, Depth);
    if (!Own)
      return uniform(Number, Depth);
    if (Own == AnySource || sizeOf(Number.IgnoreParenImpCasts()->getType(),
                                   P.context()) < sizeof(int))
      return std::nullopt;
    const Counter *Counted = counterOf(asVariable(E));
    if (const std::optional<size_t> Bound = boundOf(E);
        Bound && (Counted || !IgnoresThreadTests))
      return (Counted || !sizesCountedBy(E, Depth).empty()) && use(Own)
                 ? largestBelow(*Bound, !Counted, Depth)
                 : std::nullopt;
    if (const std::optional<ThreadIndex> Index = asThreadIndex(E)) {
      return IsKernel && use(Own)
                 ? sum(Formula{{{1, {sizeFor(*Index)}}}}, constant(-1))
                 : std::nullopt;
    }
    if (const Expr *Value = valueOf(E, Depth))
      return largest(*Value, Depth + 1);
    const auto *Binary = dyn_cast<BinaryOperator>(&E);
    if (!Binary)
      return std::nullopt;
    const bool LeftVaries = sourcesOf(*Binary->getLHS(), Depth),
               RightVaries = sourcesOf(*Binary->getRHS(), Depth);
    if (RightVaries && Binary->getOpcode() != BO_Add &&
        (LeftVaries || Binary->getOpcode() != BO_Mul))
      return std::nullopt;
    const MaybeFormula Left = largest(*Binary->getLHS(), Depth);
    return combine(Binary->getOpcode(), Left,
                   largest(*Binary->getRHS(), Depth));
  }

  const ArrayRef<PathTest> Tests;
  const Program &P;
  const bool IsKernel, MayBeOnDevice;
  /// A variable that this changes may vary with anything.
  const Stmt *Varying;
  SmallVector<Counter, 2> Counters;
  llvm::SmallBitVector Applied{static_cast<unsigned>(Tests.size())};
  Sources Used = 0;
  bool IgnoresThreadTests = false, HasFixedLimit = false;
};

} // namespace

std::optional<IndexRange> rangeOf(const ArraySubscriptExpr &Element,
                                  const FunctionDecl &Owner, const Program &P) {
  const auto Tests = P.get<PathTests>().before(Element, Owner);
  return Tests && !Element.isInstantiationDependent() &&
                 !Element.containsErrors()
             ? RangeFinder(Element, *Tests, Owner, P).find(*Element.getIdx())
             : std::nullopt;
}

} // namespace gpulambda
