#include "analysis/ElementCounts.h"
#include "analysis/WrittenSizes.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "libraries/Handles.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

static constexpr unsigned DefinitionsFollowed = 8;

ElementCounts::ElementCounts(const Program &P) : P(P) {
  const auto Instances =
      llvm::make_filter_range(P.functions(), [](const FunctionDecl *F) {
        return !F->isDependentContext();
      });
  for (const FunctionDecl *F : Instances) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        if (Init->getMember() && Init->getMember()->getType()->isIntegerType())
          Definitions[Init->getMember()].push_back(Init->getInit());
    forEachEvaluatedStmt(*F, Lambdas::Skip,
                         [&](const Stmt &S) { readDefinitions(S); });
  }
  for (const auto &[Variable, Values] : Definitions)
    if (llvm::any_of(Values, [](const Expr *Value) {
          return Value && sizeofBehind(Value);
        }))
      Sizes.insert(Variable);
  for (const FunctionDecl *F : Instances) {
    forEachEvaluatedStmt(*F, Lambdas::Skip,
                         [&](const Stmt &S) { readSizes(S); });
    readBounds(*F);
  }
}

void ElementCounts::readDefinitions(const Stmt &S) {
  const auto Define = [&](const ValueDecl *Variable, const Expr *Value) {
    if (Variable && Variable->getType()->isIntegerType())
      Definitions[Variable].push_back(Value);
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
      Binary && Binary->isAssignmentOp()) {
    const DeclaratorDecl *Target = namedObject(Binary->getLHS());
    Define(Target,
           Binary->getOpcode() == BO_Assign ? Binary->getRHS() : nullptr);
    if (llvm::is_contained({BO_MulAssign, BO_ShlAssign}, Binary->getOpcode()) ||
        (Binary->getOpcode() != BO_DivAssign &&
         Binary->isCompoundAssignmentOp() && sizeofBehind(Binary->getRHS())))
      Sizes.insert(Target);
  } else if (const auto *Declared = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declared->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getInit())
        Define(Var, Var->getInit());
  } else if (const std::optional<Call> C = asCall(S);
             C && C->Callee->getDefinition() &&
             // The call of a forwarder is judged in its place.
             !runtimeFunction(*C->Callee, P).IsForwarded) {
    for (auto [Param, Arg] :
         llvm::zip(C->Callee->getDefinition()->parameters(), C->Args))
      Define(Param, Arg);
  }
}

void ElementCounts::readSizes(const Stmt &S) {
  const auto IsOfWideType = [&](const Expr *Factor) {
    const UnaryExprOrTypeTraitExpr *Sizeof = asSizeof(Factor);
    return Sizeof && sizeOf(Sizeof->getTypeOfArgument(), P.context()) > 1;
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
      Binary && Binary->getOpcode() == BO_Mul &&
      llvm::any_of(operandsOf(*Binary, BO_Mul), IsOfWideType))
    addCounts(*Binary);
  else if (const DeclaratorDecl *Divided =
               elementCountedBy(S).isNull()
                   ? nullptr
                   : namedObject(cast<BinaryOperator>(S).getLHS()))
    Sizes.insert(Divided);
  else if (const auto *New = dyn_cast<CXXNewExpr>(&S);
           New && New->getArraySize() &&
           sizeOf(New->getAllocatedType(), P.context()) > 1)
    addCounts(**New->getArraySize());
  else if (const auto *Sum = dyn_cast<BinaryOperator>(&S);
           Sum && Sum->getOpcode() == BO_Add &&
           Sum->getType()->isPointerType() && namedObject(Sum->getRHS()) &&
           Sum->getRHS()->getType()->isIntegerType() &&
           sizeOf(Sum->getType()->getPointeeType(), P.context()) > 1)
    addCounts(*Sum->getRHS());
  else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S);
           Element && sizeOf(Element->getType(), P.context()) > 1)
    readIndex(*Element->getIdx()->IgnoreParenCasts());
}

/// The lengths in "a[i * columns + j]" and "a[n - 1]".
void ElementCounts::readIndex(const Expr &Index) {
  if (const auto *Last = dyn_cast<BinaryOperator>(&Index);
      Last && Last->getOpcode() == BO_Sub &&
      constantValueOf(*Last->getRHS(), P.context()) == 1)
    addCounts(*Last->getLHS());
  for (const Expr *Term : operandsOf(Index, BO_Add))
    if (const auto Factors = operandsOf(*Term, BO_Mul); Factors.size() > 1)
      for (const Expr *Factor : Factors)
        if (namedObject(Factor))
          addCounts(*Factor);
}

/// Those that \p Index is a sum or a product of, also through their first
/// values.
static llvm::SmallSetVector<const VarDecl *, 4> variablesIn(const Expr &Index) {
  llvm::SmallSetVector<const VarDecl *, 4> Found;
  for (SmallVector<const Expr *> Pending = {&Index}; !Pending.empty();)
    for (const Expr *Part :
         operandsOf(*Pending.pop_back_val(), {BO_Add, BO_Mul}))
      if (const VarDecl *Var = namedVariable(Part);
          Var && Found.insert(Var) && Var->isLocalVarDecl() && Var->getInit())
        Pending.push_back(Var->getInit());
  return Found;
}

/// As the n of "i < n" and the i of "i++", if that i is part of no index of
/// bytes, and of another.
void ElementCounts::readBounds(const FunctionDecl &F) {
  llvm::SmallDenseMap<const VarDecl *, bool> IndexesBytes;
  SmallVector<const BinaryOperator *> Tests;
  SmallVector<const Expr *> Counters;
  forEachEvaluatedStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S))
      for (const VarDecl *Index : variablesIn(*Element->getIdx()))
        IndexesBytes[Index] |= sizeOf(Element->getType(), P.context()) < 2;
    if (const auto *Test = dyn_cast<BinaryOperator>(&S);
        Test && (Test->getOpcode() == BO_LT || Test->getOpcode() == BO_GE))
      Tests.push_back(Test);
    if (const auto *Step = dyn_cast<UnaryOperator>(&S);
        Step && Step->isIncrementOp())
      Counters.push_back(Step->getSubExpr());
  });
  const auto IndexesElements = [&](const Expr *Number) {
    const auto Index = IndexesBytes.find(namedVariable(Number));
    return Index != IndexesBytes.end() && !Index->second;
  };
  for (const BinaryOperator *Test : Tests)
    if (IndexesElements(Test->getLHS()))
      addCounts(*Test->getRHS());
  for (const Expr *Counter : Counters)
    if (IndexesElements(Counter))
      Counts.insert(identityOf(*Counter));
}

/// Equal for one member or accessor of any object, and for a macro wherever it
/// is used.
uint64_t ElementCounts::identityOf(const Expr &Part) const {
  llvm::FoldingSetNodeID Form;
  if (const Decl *Variable = namedObject(&Part))
    Form.AddPointer(Variable->getCanonicalDecl());
  else if (const auto *Asked = dyn_cast<CXXMemberCallExpr>(&Part);
           Asked && !Asked->getNumArgs() && Asked->getMethodDecl() &&
           !isLibraryCode(*Asked->getMethodDecl()))
    Form.AddPointer(Asked->getMethodDecl()->getCanonicalDecl());
  else if (isa<IntegerLiteral>(Part))
    Form.AddInteger(
        P.sources().getSpellingLoc(Part.getExprLoc()).getRawEncoding());
  else
    Part.Profile(Form, P.context(), /*Canonical=*/true);
  return Form.ComputeHash();
}

/// What a count is made of counts too.
void ElementCounts::addCounts(const Expr &Count) {
  for (SmallVector<const Expr *> Pending = {&Count}; !Pending.empty();)
    for (const Expr *Part :
         operandsOf(*Pending.pop_back_val(), {BO_Mul, BO_Add, BO_Sub}))
      if (const Decl *Variable = namedObject(Part);
          !Part->isValueDependent() &&
          Counts.insert(identityOf(*Part)).second && !Sizes.contains(Variable))
        llvm::copy_if(Definitions.lookup(Variable), std::back_inserter(Pending),
                      [](const Expr *Value) { return Value; });
}

bool ElementCounts::isSize(const Expr &Number) const {
  const DeclaratorDecl *Variable = namedObject(&Number);
  return Variable && Sizes.contains(Variable);
}

bool ElementCounts::isKnownCount(const Expr &Part, int64_t Unit,
                                 unsigned Depth) const {
  const DeclaratorDecl *Variable = namedObject(&Part);
  if (isSize(Part))
    return false;
  if (Counts.contains(identityOf(Part)))
    return true;
  const auto IsCount = [&](const Expr *Term) {
    return Term && Depth < DefinitionsFollowed &&
           isCount(*Term, Unit, Depth + 1);
  };
  if (Variable) {
    auto Values = Definitions.lookup(Variable);
    llvm::erase_if(Values, [&](const Expr *Value) {
      return Value && constantValueOf(*Value, P.context()) == 0;
    });
    return !Values.empty() && llvm::all_of(Values, IsCount);
  }
  if (const auto *Asked = dyn_cast<CXXMemberCallExpr>(&Part);
      Asked && nameOf(Asked->getMethodDecl()) == "size" &&
      handleOf(Asked->getRecordDecl()) == Handle::Container)
    return sizeOf(elementTypeOf(*Asked->getRecordDecl()), P.context()) == Unit;
  if (const QualType Counted = elementCountedBy(Part); !Counted.isNull())
    return sizeOf(Counted, P.context()) == Unit;
  SmallVector<const Expr *> Terms = operandsOf(Part, {BO_Add, BO_Sub});
  if (Terms.size() < 2)
    return false;
  llvm::erase_if(Terms,
                 [](const Expr *Term) { return isa<IntegerLiteral>(Term); });
  return !Terms.empty() && llvm::all_of(Terms, IsCount);
}

bool ElementCounts::isCount(const Expr &Size, int64_t Unit,
                            unsigned Depth) const {
  if (Unit < 2 || Size.isValueDependent())
    return false;
  int64_t Rest = 1;
  bool HasCount = false;
  for (const Expr *Factor : operandsOf(Size, BO_Mul)) {
    const std::optional<int64_t> Value = constantValueOf(*Factor, P.context());
    // As the channels of a pixel, which may be its bytes too.
    if (Value != Unit && isKnownCount(*Factor, Unit, Depth))
      HasCount = true;
    else if (Value)
      Rest = Rest * (*Value % Unit) % Unit;
    else
      return false;
  }
  return HasCount && Rest != 0;
}

/// As "3 * n" does for vectors of three, whose sizeof would make it too large.
static bool countsComponents(const Expr &Size, QualType Element,
                             const Program &P) {
  const auto Divides = [&](const Expr *Factor) {
    const int64_t Count = constantValueOf(*Factor, P.context()).value_or(0);
    return hasPart(Element, [&](QualType Part) {
      return Count > 1 && Part->isArithmeticType() &&
             Count * sizeOf(Part, P.context()) == sizeOf(Element, P.context());
    });
  };
  const auto Factors = operandsOf(Size, BO_Mul);
  return Factors.size() > 1 && llvm::any_of(Factors, Divides);
}

bool countsElements(const Expr &Size, QualType Element, const Program &P) {
  // The size of a pixel or a digest is often written as its number of bytes.
  const auto IsWide = [&](QualType Part) {
    return Part->isScalarType() && sizeOf(Part, P.context()) > 1;
  };
  return !Element.isNull() && !Element->isVoidType() &&
         hasPart(Element, IsWide) && !sizeofBehind(&Size) &&
         !countsComponents(Size, Element, P) &&
         P.get<ElementCounts>().isCount(Size, sizeOf(Element, P.context()));
}

bool isOneByteOfMore(const Expr &Size, QualType Element, const Program &P) {
  return !Element.isNull() && sizeOf(Element, P.context()) > 1 &&
         !sizeofBehind(&Size) && constantValueOf(Size, P.context()) == 1;
}

bool splitsFloat(const Expr &Size, QualType Element, const Program &P) {
  if (Element.isNull() || !Element->isRealFloatingType() || sizeofBehind(&Size))
    return false;
  return constantValueOf(Size, P.context()).value_or(0) %
             sizeOf(Element, P.context()) !=
         0;
}

/// Whether the size is the length of an array that it copies, and ends within
/// an element. Otherwise integers may be the words of so many bytes.
static bool isLengthOfArray(const MemoryCall &Copy, const Program &P) {
  const std::optional<int64_t> Bytes =
      constantValueOf(*Copy.Bytes, P.context());
  const int64_t Unit =
      Copy.Element.isNull() ? 0 : sizeOf(Copy.Element, P.context());
  return Bytes && Unit && *Bytes > Unit && *Bytes % Unit &&
         !sizeofBehind(Copy.Bytes) &&
         llvm::any_of(Copy.Typed, [&](const Expr *End) {
           const QualType Whole = End->IgnoreParenImpCasts()->getType();
           return Whole->isConstantArrayType() &&
                  sizeOf(Whole, P.context()) == *Bytes * Unit;
         });
}

bool copiesCount(const MemoryCall &Copy, const Program &P) {
  if (countsElements(*Copy.Bytes, Copy.Counted, P))
    return true;
  return Copy.Typed.size() == 2 &&
         (splitsFloat(*Copy.Bytes, Copy.Element, P) ||
          isLengthOfArray(Copy, P) ||
          isOneByteOfMore(*Copy.Bytes, Copy.Element, P));
}

} // namespace gpulambda
