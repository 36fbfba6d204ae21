#include "libraries/KokkosShapes.h"
#include "ast/ExecutionSpace.h"
#include "ast/Guards.h"
#include "ast/Mentions.h"
#include "ast/Types.h"
#include "libraries/Views.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {
namespace {

bool isView(const Expr *E) { return kokkosViewRank(E->getType()).has_value(); }

SmallVector<const Expr *, 4> writtenArgs(const Call &C) {
  SmallVector<const Expr *, 4> Args = C.Args;
  llvm::erase_if(Args, llvm::IsaPred<CXXDefaultArgExpr>);
  return Args;
}

bool isRead(const Expr &Use, const Program &P) {
  return Use.getType().isConstQualified() || isReadingCast(P.parentOf(Use));
}

/// What \p Field holds in every object of a class that no other file can see.
const Expr *onlyValueOf(const FieldDecl &Field, const Program &P) {
  const auto &Class = *cast<CXXRecordDecl>(Field.getParent());
  if (!P.sources().isInMainFile(Class.getLocation()))
    return nullptr;
  SmallVector<const Expr *, 1> Values;
  for (const CXXConstructorDecl *Declared : Class.ctors())
    if (const auto *Constructor =
            cast_or_null<CXXConstructorDecl>(Declared->getDefinition());
        Constructor && Constructor->isUserProvided())
      for (const CXXCtorInitializer *Init : Constructor->inits())
        if (Init->getMember() == &Field)
          Values.push_back(Init->isInClassMemberInitializer()
                               ? Field.getInClassInitializer()
                               : Init->getInit());
  if (!Class.hasUserDeclaredConstructor())
    Values.push_back(Field.getInClassInitializer());
  bool IsKept =
      Values.size() == 1 &&
      llvm::none_of(Class.decls(), llvm::IsaPred<FunctionTemplateDecl>);
  for (const FunctionDecl *F : P.functions())
    if (IsKept && !F->isImplicit())
      forEachStmt(*F, Lambdas::Skip, [&](const Stmt &S) {
        if (const auto *Use = dyn_cast<MemberExpr>(&S))
          IsKept &= Use->getMemberDecl() != &Field || isRead(*Use, P);
        else if (const auto *List = dyn_cast<InitListExpr>(&S))
          IsKept &=
              classOf(List->getType()) != &Class ||
              llvm::all_of(List->inits(), llvm::IsaPred<CXXDefaultInitExpr>);
      });
  return IsKept ? Values.front() : nullptr;
}

/// Whether \p Var has one value for all its life.
bool neverChanges(const VarDecl &Var, const Program &P) {
  if (Var.getType().isConstQualified())
    return true;
  const FunctionDecl *Owner = enclosingFunction(Var);
  if (!Owner || !Var.hasLocalStorage() ||
      (Var.getType()->isReferenceType() && !isa<ParmVarDecl>(Var)))
    return false;
  return llvm::all_of(mentionsOf(Var, *Owner, P),
                      [&](const Expr *Name) { return isRead(*Name, P); });
}

std::optional<int64_t> difference(const std::optional<Extent> &A,
                                  const std::optional<Extent> &B) {
  if (!A || !B || A->Symbol != B->Symbol || A->In != B->In)
    return std::nullopt;
  return A->Offset - B->Offset;
}

bool isAtMostOne(const std::optional<Extent> &Size) {
  return Size && !Size->Symbol && Size->Offset <= 1;
}

/// Follows values back to where they are made.
class Tracer {
public:
  explicit Tracer(const Program &P) : P(P) {}

  Shape shape(const Term &View) {
    const Extents Static = staticExtentsOf(View.Type);
    Shape Result = View.Value && spend() ? made(View) : Shape();
    if (Result.Sizes.size() != Static.size())
      return {Static};
    for (auto [Size, Fixed] : llvm::zip(Result.Sizes, Static))
      if (Fixed)
        Size = Fixed;
    return Result;
  }

  std::optional<Extent> number(const Term &T) {
    if (!T.Value || T.Value->isValueDependent() || !spend() ||
        !T.Type->isIntegralOrEnumerationType())
      return std::nullopt;
    if (const VarDecl *Var = namedVariable(T.Value);
        Var && P.conditionals().dependsOnBackEnd(Var->getLocation()))
      return std::nullopt;
    if (Expr::EvalResult Constant;
        T.Value->EvaluateAsInt(Constant, P.context())) {
      // Kokkos marks an extent that is not given with the largest number.
      const llvm::APSInt &Value = Constant.Val.getInt();
      constexpr unsigned MostBits = 48;
      return Value.getActiveBits() <= MostBits && !Value.isNegative()
                 ? std::optional(Extent{Value.getExtValue()})
                 : std::nullopt;
    }
    if (const VarDecl *Var = namedVariable(T.Value)) {
      if (!neverChanges(*Var, P))
        return std::nullopt;
      return number(origin(T)).value_or(Extent{0, Var, T.In});
    }
    if (const auto *Sum = dyn_cast<BinaryOperator>(T.Value);
        Sum && Sum->isAdditiveOp())
      return add(*Sum, T.In);
    const std::optional<Call> C = asCall(*T.Value);
    if (!C || !C->Object || !isView(C->Object) || C->Args.size() != 1 ||
        !nameOf(C->Callee).starts_with("extent"))
      return std::nullopt;
    const std::optional<Extent> Index = number({C->Args[0], T.In});
    const Extents Sizes = shape({C->Object, T.In}).Sizes;
    return Index && !Index->Symbol &&
                   static_cast<size_t>(Index->Offset) < Sizes.size()
               ? Sizes[Index->Offset]
               : std::nullopt;
  }

private:
  bool spend() { return P.get<WrittenTypes>().spend(Steps); }

  std::optional<Extent> add(const BinaryOperator &Sum, const Frame *In) {
    std::optional<Extent> Left = number({Sum.getLHS(), In});
    std::optional<Extent> Right = number({Sum.getRHS(), In});
    const bool Adds = Sum.getOpcode() == BO_Add;
    if (Adds && Right && Right->Symbol)
      std::swap(Left, Right);
    if (!Left || !Right || Right->Symbol)
      return std::nullopt;
    Left->Offset += Adds ? Right->Offset : -Right->Offset;
    return Left;
  }

  /// What a variable is given, or what a function of the project returns.
  Term origin(const Term &T) {
    if (const VarDecl *Var = namedVariable(T.Value)) {
      if (!neverChanges(*Var, P) ||
          P.conditionals().dependsOnBackEnd(Var->getLocation()))
        return {};
      const auto *Param = dyn_cast<ParmVarDecl>(Var);
      return Param ? WrittenTypes::argumentFor(*Param, T.In)
                   : Term(Var->getInit(), T.In);
    }
    // Other objects may have been made with other arguments.
    if (const auto *Member = dyn_cast<MemberExpr>(T.Value);
        Member && isView(Member) && isa<FieldDecl>(Member->getMemberDecl()) &&
        isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      return {onlyValueOf(*cast<FieldDecl>(Member->getMemberDecl()), P), T.In};
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(T.Value))
      return {Cast->getSubExpr(), T.In};
    const std::optional<Call> C = asCall(*T.Value);
    if (!C || isLibraryCode(*C->Callee) || C->Callee->isVirtualAsWritten() ||
        !onlyReturnedValue(writtenForm(*C->Callee)))
      return {};
    return {onlyReturnedValue(*C->Callee),
            P.get<WrittenTypes>().enter(*C, T.In)};
  }

  Shape made(const Term &View) {
    const std::optional<Call> C = asCall(*View.Value);
    if (!C || !isLibraryCode(*C->Callee)) {
      const Term From = origin(View);
      return From ? convert(From, View) : Shape();
    }
    if (const Expr *Source = unconverted(View.Value); Source != View.Value)
      return convert({Source, View.In}, View);
    if (isSubview(*C))
      return subview(*C, View.In);
    if (const Expr *Source = mirroredView(*C))
      return {shape({Source, View.In}).Sizes};
    Shape Result{givenExtents(*C, View.In, P)};
    Result.Sizes.resize(kokkosViewRank(View.Type).value_or(0));
    return Result;
  }

  /// Gaps end at a view that cannot have them, which is a mistake of its own.
  Shape convert(const Term &From, const Term &To) {
    Shape Result = shape(From);
    if (Result.Gaps && traitsOf(From, P).Order != traitsOf(To, P).Order &&
        traitsOf(To, P).Order != Layout::Stride)
      Result.Gaps = nullptr;
    return Result;
  }

  /// The length of a pair, as in make_pair(1, n), and whether it starts late.
  std::pair<std::optional<Extent>, bool> range(Term Pair) {
    while (Pair && !isa<CallExpr, CXXConstructExpr>(Pair.Value) && spend())
      Pair = origin(Pair);
    const std::optional<Call> C = Pair ? asCall(*Pair.Value) : std::nullopt;
    if (!C || !isLibraryCode(*C->Callee) || C->Args.size() != 2)
      return {};
    const std::optional<Extent> Begin = number({C->Args[0], Pair.In});
    std::optional<Extent> End = number({C->Args[1], Pair.In});
    const bool StartsLate = Begin && !Begin->Symbol && Begin->Offset > 0;
    if (const std::optional<int64_t> Length = difference(End, Begin))
      return {Extent{*Length}, StartsLate};
    if (!Begin || !End || Begin->Symbol)
      return {std::nullopt, StartsLate};
    End->Offset -= Begin->Offset;
    return {End, StartsLate};
  }

  Shape subview(const Call &C, const Frame *In) {
    const Term Source(C.Args[0], In);
    const Shape Whole = shape(Source);
    const Layout Order = traitsOf(Source, P).Order;
    struct Dimension {
      bool IsCut;
      bool IsLong;
    };
    SmallVector<Dimension, 4> Dimensions;
    Shape Result;
    for (auto [Arg, Size] : llvm::zip(llvm::drop_begin(C.Args), Whole.Sizes)) {
      if (Arg->getType()->isIntegralOrEnumerationType()) {
        Dimensions.push_back({!isAtMostOne(Size), false});
        continue;
      }
      const auto [Length, StartsLate] =
          nameOf(classOf(Arg->getType())) == "pair" ? range({Arg, In})
                                                    : std::pair(Size, false);
      Result.Sizes.push_back(Length);
      Dimensions.push_back(
          {StartsLate || difference(Length, Size).value_or(0) < 0,
           !isAtMostOne(Length)});
    }
    if (Order != Layout::Left && Order != Layout::Right)
      return Result;
    if (Order == Layout::Right)
      std::reverse(Dimensions.begin(), Dimensions.end());
    // Each step in a slower dimension jumps over what a faster one leaves out.
    bool IsCut = false;
    for (const Dimension &D : Dimensions) {
      if (IsCut && D.IsLong)
        return {Result.Sizes, C.Site, Order};
      IsCut |= D.IsCut;
    }
    return Result;
  }

  const Program &P;
  unsigned Steps = 0;
};

} // namespace

std::string Extent::spelled() const {
  if (!Symbol)
    return std::to_string(Offset);
  const std::string Name = Symbol->getNameAsString();
  return Offset ? Name + (Offset < 0 ? " - " : " + ") +
                      std::to_string(std::abs(Offset))
                : Name;
}

Shape shapeOf(const Term &View, const Program &P) {
  return Tracer(P).shape(View);
}

Extents staticExtentsOf(QualType View) {
  const std::optional<unsigned> Rank = kokkosViewRank(View);
  if (!Rank)
    return {};
  Extents Result;
  for (QualType Data = argumentsOf(classOf(View)).front().getAsType();
       const ArrayType *Array = Data->getAsArrayTypeUnsafe();
       Data = Array->getElementType())
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      Result.push_back(Extent{Fixed->getSize().getSExtValue()});
  Result.insert(Result.begin(), *Rank - Result.size(), std::nullopt);
  return Result;
}

Extents givenExtents(const Call &C, const Frame *In, const Program &P) {
  const SmallVector<const Expr *, 4> Args = writtenArgs(C);
  if (!isa<CXXConstructExpr>(C.Site) || !isView(C.Site) || Args.empty() ||
      isView(Args.front()))
    return {};
  const QualType Special = memberType(classOf(C.Site->getType()), "specialize");
  if (!Special.isNull() && !Special->isVoidType())
    return {};
  Extents Result;
  for (const Expr *Arg : llvm::drop_begin(Args)) {
    if (!Arg->getType()->isIntegralOrEnumerationType())
      return {};
    if (Expr::EvalResult Constant; !Arg->isValueDependent() &&
                                   Arg->EvaluateAsInt(Constant, P.context()) &&
                                   Constant.Val.getInt().isAllOnes())
      break;
    Result.push_back(Tracer(P).number({Arg, In}));
  }
  return Result;
}

std::optional<unsigned> firstDifference(const Extents &A, const Extents &B) {
  if (A.size() == B.size())
    for (unsigned I = 0; I < A.size(); ++I)
      if (difference(A[I], B[I]).value_or(0))
        return I;
  return std::nullopt;
}

const Expr *unconverted(const Expr *E) {
  E = stripCopies(E);
  SmallVector<const Expr *, 4> Parts;
  if (const auto *Failed = dyn_cast<RecoveryExpr>(E))
    append_range(Parts, Failed->subExpressions());
  else if (isa<CXXConstructExpr>(E) && isView(E))
    Parts = writtenArgs(*asCall(*E));
  return Parts.size() == 1 && isView(Parts[0]) ? stripCopies(Parts[0]) : E;
}

std::optional<std::pair<const Expr *, const Expr *>> asDeepCopy(const Stmt &S) {
  const std::optional<LooseCall> C = asLooseCall(S);
  if (!C || !C->isOf("Kokkos", "deep_copy") || C->Args.size() < 2)
    return std::nullopt;
  // A space may come first.
  const ArrayRef<const Expr *> Views = ArrayRef(C->Args).take_back(2);
  if (!llvm::all_of(Views, isView))
    return std::nullopt;
  return std::pair(Views[0], Views[1]);
}

static bool asksAboutShape(const Expr &Condition, bool FollowsVariables) {
  bool Asks = false;
  forEachStmt(&Condition, Lambdas::Skip, [&](const Stmt &S) {
    const auto *Use = dyn_cast<Expr>(&S);
    const std::optional<Call> C = asCall(S);
    if (C && C->Callee->getOverloadedOperator() != OO_Call)
      Asks |= (C->Object && isView(C->Object)) || llvm::any_of(C->Args, isView);
    const VarDecl *Var = Use ? namedVariable(Use) : nullptr;
    if (!Var || !Var->getType()->isIntegralOrEnumerationType())
      return;
    Asks |= FollowsVariables && !isa<ParmVarDecl>(Var) && Var->getInit() &&
            asksAboutShape(*Var->getInit(), false);
  });
  return Asks;
}

bool isChosenByShape(const Stmt &S, const Frame *In, const Program &P) {
  return isGuarded(S, In, P, [](const Expr &Condition) {
    return asksAboutShape(Condition, /*FollowsVariables=*/true);
  });
}

bool isChosenByParameter(const Stmt &S, const Frame *In, const Program &P) {
  return In && isGuarded(S, nullptr, P, [](const Expr &Condition) {
           return containsStmt(&Condition, Lambdas::Skip, [](const Stmt &Part) {
             return isa_and_nonnull<ParmVarDecl>(asVariable(Part));
           });
         });
}

} // namespace gpulambda
