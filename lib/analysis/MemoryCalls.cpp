#include "analysis/MemoryCalls.h"
#include "analysis/Assignments.h"
#include "analysis/ChangedVariables.h"
#include "analysis/WrittenSizes.h"
#include "ast/Described.h"
#include "ast/Instances.h"
#include "ast/Layout.h"
#include "ast/Types.h"
#include "libraries/Handles.h"
#include "llvm/ADT/StringSwitch.h"

namespace gpulambda {

static bool leadsToVoid(QualType Type) {
  while (Type->isPointerType())
    Type = Type->getPointeeType();
  return Type->isVoidType();
}

const Expr *withoutVoidCasts(const Expr *Pointer) {
  for (Pointer = Pointer->IgnoreParens();
       const auto *Cast = dyn_cast<CastExpr>(Pointer);) {
    if (!leadsToVoid(Cast->getType()) ||
        !Cast->getSubExpr()->getType()->isPointerType())
      break;
    Pointer = Cast->getSubExpr()->IgnoreParens();
  }
  return Pointer;
}

/// Null if the type does not say.
static QualType elementBehind(const Expr &Operand, StringRef Meaning,
                              ASTContext &Context) {
  QualType Type = Operand.getType();
  if (!Meaning.ends_with("symbol") || !Operand.isGLValue())
    Type = Type->getPointeeType();
  if (Meaning == "result" && !Type.isNull())
    Type = Type->getPointeeType();
  return Type.isNull() || Type->isVoidType()
             ? QualType()
             : Context.getBaseElementType(Type).getUnqualifiedType();
}

std::optional<Direction> fixedDirectionOf(const Call &C,
                                          const RuntimeFunction &Known,
                                          const Program &P) {
  const Expr *Kind = Known.argument("kind", C);
  if (!Kind)
    return Known.Way;
  if (const std::optional<int64_t> Way = constantValueOf(*Kind, P.context()))
    return static_cast<Direction>(*Way);
  // A library may say it by the type of the argument.
  return llvm::StringSwitch<std::optional<Direction>>(
             nameOf(classOf(Kind->getType())))
      .Case("HostToDevice", Direction::HostToDevice)
      .Case("DeviceToHost", Direction::DeviceToHost)
      .Case("DeviceToDevice", Direction::DeviceToDevice)
      .Default(Known.Way);
}

const Expr *handleFreedBy(const Call &C, const Program &P) {
  const RuntimeFunction Known = runtimeFunction(*C.Callee, P);
  if (Known.Does != Effect::Frees || C.Args.empty() ||
      !llvm::is_contained({Allocator::Host, Allocator::Cuda, Allocator::Pinned},
                          Known.Family))
    return nullptr;
  const Expr *Given = withoutVoidCasts(C.Args[Known.positionOfFreed(C)]);
  return Given->getType()->isPointerType() &&
                 listing(&Description::OpaqueTypes,
                         Given->getType()->getPointeeType()->getAsTagDecl())
             ? Given
             : nullptr;
}

SmallVector<const Expr *, 2> sizeArgumentsOf(const Call &C,
                                             const RuntimeFunction &Known) {
  SmallVector<const Expr *, 2> Factors;
  for (const StringRef Meaning : {"bytes", "times"})
    if (const Expr *Factor = Known.argument(Meaning, C))
      Factors.push_back(Factor);
  return Factors;
}

/// Whether a GPU's runtime is given one end of \p C elsewhere.
static bool hasGpuBuffer(const Call &C, const RuntimeFunction &Known,
                         const Program &P) {
  return llvm::any_of(std::array{"to", "from"}, [&](StringRef Meaning) {
    const Expr *End = Known.argument(Meaning, C);
    return End && P.get<Assignments>().isGivenToRuntime(*End);
  });
}

std::optional<MemoryCall> asMemoryCall(const Call &C, const Program &P) {
  MemoryCall Result{runtimeFunction(*C.Callee, P)};
  const RuntimeFunction &Known = Result.Known;
  Result.Bytes =
      Known.argument(Known.positionOf("row", C) ? "row" : "bytes", C);
  if (!Result.Bytes || Known.Family == Allocator::Host ||
      (Known.isDoneInPlace() && !hasGpuBuffer(C, Known, P)))
    return std::nullopt;
  Result.Caller = P.callerOf(C);
  Result.Way = fixedDirectionOf(C, Known, P);
  bool Differs = false;
  for (const StringRef Meaning :
       {"result", "to", "to-symbol", "from", "from-symbol"}) {
    const Expr *Given = Known.argument(Meaning, C);
    const Expr *Operand = Given ? withoutVoidCasts(Given) : nullptr;
    const QualType Element =
        Operand ? elementBehind(*Operand, Meaning, P.context()) : QualType();
    if (Element.isNull()) {
      if (const Expr *Pointer =
              Operand && Meaning == "result" ? addressedBy(*Operand) : Operand;
          Pointer && Result.Counted.isNull())
        Result.Counted = P.get<Assignments>().measureOf(*Pointer);
      continue;
    }
    Differs |= !Result.Typed.empty() &&
               !P.context().hasSameType(Element, Result.Element);
    Result.Typed.push_back(Operand);
    Result.Elements.push_back(Element);
    Result.Element = Element;
  }
  if (Differs)
    Result.Element = {};
  if (!Result.Typed.empty())
    Result.Counted = Result.Element;
  return Result;
}

const UnaryExprOrTypeTraitExpr *asSizeof(const Stmt *S) {
  const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(S);
  return Trait && Trait->getKind() == UETT_SizeOf ? Trait : nullptr;
}

static bool isOfScalar(const Expr &Pointer) {
  const auto *Address = dyn_cast<UnaryOperator>(&Pointer);
  return Address && Address->getOpcode() == UO_AddrOf;
}

static bool isPointer(QualType Type) { return Type->isPointerType(); }

/// A struct may be counted by its members, or by words that lie in it.
static bool mayMeasurePartsOf(QualType Measured, const MemoryCall &C,
                              const Program &P) {
  if (C.Element->isArithmeticType() || C.Element->isPointerType())
    return !Measured->isArithmeticType();
  if (!C.Element->isRecordType() || Measured->isArrayType())
    return true;
  const auto IsAlike = [&](QualType Part) {
    return Measured->isRecordType()
               ? P.context().hasSameUnqualifiedType(Part, Measured)
               : Part->isScalarType() &&
                     Part->isFloatingType() == Measured->isFloatingType();
  };
  llvm::SmallDenseSet<uint32_t> Widths;
  hasPart(C.Element, [&](QualType Part) {
    if (Part->isScalarType())
      Widths.insert(sizeOf(Part, P.context()));
    return false;
  });
  // A copy may be of its first members only.
  return hasPart(C.Element, IsAlike) && (!C.allocates() || Widths.size() < 2 ||
                                         WrittenSize(C.Bytes, 1, P).Constant >=
                                             sizeOf(C.Element, P.context()));
}

/// A transform in place takes real numbers in a buffer of complex ones, by a
/// cast.
static bool hasOnlyTypedEnds(const MemoryCall &C) {
  return C.Typed.size() ==
             (StringRef(C.Known.Parameters).contains("value") ? 1 : 2) &&
         llvm::none_of(C.Typed, llvm::IsaPred<ExplicitCastExpr>);
}

/// Whether an end is allocated with the size of \p C, once \p Unit takes the
/// place of the factor \p Given.
static bool isAllocatedWith(uint32_t Unit, const MemoryCall &C, uint32_t Given,
                            const Program &P) {
  WrittenSize Whole(C.Bytes, 1, P);
  Whole.Constant = Whole.Constant / Given * Unit;
  return hasOnlyTypedEnds(C) && llvm::any_of(C.Typed, [&](const Expr *End) {
           const ValueDecl *Named = namedBy(*End->IgnoreParenImpCasts());
           const auto All = Named ? P.get<Assignments>().allocationsOf(*Named)
                                  : ArrayRef<Allocation>();
           return !All.empty() &&
                  llvm::all_of(All, [&](const Allocation &Made) {
                    return WrittenSize(Made.Factors, Made.Unit, P)
                               .signature(P) == Whole.signature(P);
                  });
         });
}

/// Whether the copy \p C goes past its ends, since it measures the larger type
/// \p Measured. That may stand for several elements, or for a derived class.
static bool measuresLargerType(QualType Measured, const MemoryCall &C,
                               const Program &P) {
  const uint32_t Given = sizeOf(Measured, P.context()),
                 Needed = sizeOf(C.Element, P.context());
  const auto IsElement = [&](QualType Part) {
    return P.context().hasSameUnqualifiedType(Part, C.Element);
  };
  if (Needed < 2 || !hasOnlyTypedEnds(C) || !C.Caller ||
      branchesOnItsArguments(*C.Caller, P) ||
      isAllocatedWith(Given, C, Given, P))
    return false;
  if (Measured->isRealFloatingType() && C.Element->isRealFloatingType())
    return true;
  return isAllocatedWith(Needed, C, Given, P) ||
         (Measured->isRecordType() && C.Element->isRecordType() &&
          !hasPart(Measured, IsElement) &&
          (Given % Needed || hasPart(Measured, isPointer)));
}

bool isContainer(QualType Type) {
  return handleOf(Type->getAsCXXRecordDecl()) == Handle::Container;
}

bool measuresStandIn(const MemoryCall &C, const Program &P) {
  const UnaryExprOrTypeTraitExpr *Sizeof =
      asSizeof(C.Bytes->IgnoreParenCasts());
  if (!Sizeof || C.Element.isNull() || isContainer(C.Element) ||
      P.context().hasSameUnqualifiedType(Sizeof->getTypeOfArgument(),
                                         C.Element))
    return false;
  if (isContainer(Sizeof->getTypeOfArgument()))
    return true;
  if (Sizeof->isArgumentType() || !Sizeof->getTypeOfArgument()->isIntegerType())
    return false;
  const Expr *Number = Sizeof->getArgumentExpr()->IgnoreParens();
  const auto IsOneObject = [](const Expr *End) { return addressedBy(*End); };
  return (isa<BinaryOperator>(Number) ||
          (isa<DeclRefExpr>(Number) && sizeofBehind(Number))) &&
         (C.allocates() || llvm::none_of(C.Typed, IsOneObject));
}

const UnaryExprOrTypeTraitExpr *wrongSizeofIn(const MemoryCall &C,
                                              const Program &P) {
  // A flat array is often declared as one of rows.
  if (C.Element.isNull() || (C.Element->isPointerType() &&
                             (C.Typed.size() != 2 || !hasOnlyTypedEnds(C))))
    return nullptr;
  const auto Factors = operandsOf(*C.Bytes, BO_Mul, [&](const VarDecl &Var) {
    return sizeofBehind(Var.getInit()) && keepsFirstValue(Var, P);
  });
  if (llvm::count_if(Factors, asSizeof) != 1)
    return nullptr;
  const UnaryExprOrTypeTraitExpr *Sizeof =
      asSizeof(*llvm::find_if(Factors, asSizeof));
  const QualType Measured = Sizeof->getTypeOfArgument();
  const uint32_t Given = sizeOf(Measured, P.context()),
                 Needed = sizeOf(C.Element, P.context());
  if (measuresStandIn(C, P))
    return Sizeof;
  if (!Given || !Needed || Given == Needed)
    return nullptr;
  if (Measured->isPointerType()) {
    if (P.context().hasSameUnqualifiedType(Measured->getPointeeType(),
                                           C.Element))
      // Too large an allocation does no harm.
      return Given < Needed || !C.allocates() ? Sizeof : nullptr;
    return Given < Needed && !hasPart(C.Element, isPointer) ? Sizeof : nullptr;
  }
  if (Given > Needed)
    return Factors.size() > 1 && measuresLargerType(Measured, C, P) ? Sizeof
                                                                    : nullptr;
  // The low bytes of one integer, where the other end has no type.
  if (C.Typed.size() == 1 && Factors.size() == 1 && !C.allocates() &&
      isOfScalar(*C.Typed.front()) && C.Element->isIntegerType() &&
      Measured->isIntegerType())
    return nullptr;
  // As in 2 * n * sizeof(float), which may be meant for doubles.
  const bool IsScaled = llvm::any_of(Factors, [&](const Expr *Factor) {
    const auto *Number = dyn_cast<IntegerLiteral>(Factor);
    return Number && Number->getValue().getLimitedValue() * Given == Needed;
  });
  return (Given > 1 || Measured->isBooleanType()) &&
                 ((!IsScaled && !mayMeasurePartsOf(Measured, C, P)) ||
                  (Factors.size() > 1 &&
                   (C.Element->isRecordType() || IsScaled) &&
                   isAllocatedWith(Needed, C, Given, P)))
             ? Sizeof
             : nullptr;
}

static bool occursIn(const Program &P, StmtPredicate Wanted) {
  return llvm::any_of(P.functions(), [&](const FunctionDecl *F) {
    return containsStmt(*F, Lambdas::Skip, Wanted);
  });
}

/// Whether the project anywhere casts \p Pointer to one to \p Other, as it does
/// with a workspace.
static bool isReinterpreted(const Expr &Pointer, QualType Other,
                            const Program &P) {
  const DeclaratorDecl *Named = namedObject(&Pointer);
  const auto IsSuchCast = [&](const Stmt &S) {
    const auto *Cast = dyn_cast<ExplicitCastExpr>(&S);
    return Cast && Cast->getType()->isPointerType() &&
           namedObject(Cast->IgnoreParenCasts()) == Named &&
           P.context().hasSameUnqualifiedType(Cast->getType()->getPointeeType(),
                                              Other);
  };
  return Named && occursIn(P, IsSuchCast);
}

static bool isIndexed(const Expr &Pointer, const Program &P) {
  const DeclaratorDecl *Named = namedObject(&Pointer);
  return Named && occursIn(P, [&](const Stmt &S) {
           const auto *Element = dyn_cast<ArraySubscriptExpr>(&S);
           return Element && namedObject(Element->getBase()) == Named;
         });
}

/// Zero has the same bytes in both types, and a large constant may spell the
/// bits of an infinity.
static bool setsFloatingSymbolToInteger(const MemoryCall &C, const Program &P) {
  if (!StringRef(C.Known.Parameters).starts_with("to-symbol") ||
      !C.Elements[0]->isRealFloatingType() ||
      !C.Elements[1]->isSignedIntegerType() || C.Elements[1]->isCharType())
    return false;
  const Expr *Number = addressedBy(*C.Typed[1]);
  const VarDecl *Var = Number ? namedVariable(Number) : nullptr;
  const int64_t First =
      Var && Var->getInit()
          ? constantValueOf(*Var->getInit(), P.context()).value_or(1)
          : 1;
  return Number && First != 0 && llvm::isInt<24>(First);
}

/// Whether that \p End of \p C holds pointers to what the other one holds, and
/// the size measures.
static bool isTableOfRows(const MemoryCall &C, bool End, const Program &P) {
  const QualType Row = C.Elements[End], Element = C.Elements[!End];
  const UnaryExprOrTypeTraitExpr *Sizeof = sizeofBehind(C.Bytes);
  // Such a struct may be no more than a pointer.
  if (Element->isRecordType() && sizeOf(Element, P.context()) == sizeof(void *))
    return false;
  // Behind the pointers may lie their rows.
  return Row->isPointerType() && !Element->isPointerType() && Sizeof &&
         !isa<BinaryOperator>(C.Typed[End]) &&
         P.context().hasSameUnqualifiedType(Row->getPointeeType(), Element) &&
         P.context().hasSameUnqualifiedType(Sizeof->getTypeOfArgument(),
                                            Element);
}

/// Unsigned integers and bytes may be the words of anything, and a kernel may
/// keep the bits of a float in an integer. A workspace is measured by the
/// host's type.
static bool holdOtherNumbers(const MemoryCall &C, const Program &P) {
  const auto IsFloating = [](QualType T) { return T->isRealFloatingType(); };
  const auto IsNumber = [&](QualType T) {
    return IsFloating(T) || (T->isBuiltinType() && T->isIntegerType() &&
                             sizeOf(T, P.context()) > 1);
  };
  const bool DifferInWidth =
      sizeOf(C.Elements[0], P.context()) != sizeOf(C.Elements[1], P.context());
  if (llvm::all_of(C.Elements, IsFloating))
    return DifferInWidth;
  if (C.Way != Direction::HostToDevice && C.Way != Direction::DeviceToHost)
    return false;
  const QualType OnDevice = C.Elements[C.Way == Direction::DeviceToHost];
  const UnaryExprOrTypeTraitExpr *Sizeof = sizeofBehind(C.Bytes);

  return llvm::all_of(C.Elements, IsNumber) &&
         llvm::any_of(C.Elements,
                      [](QualType T) { return T->isSignedIntegerType(); }) &&
         (DifferInWidth || IsFloating(OnDevice)) && hasOnlyTypedEnds(C) &&
         Sizeof && Sizeof != C.Bytes->IgnoreParenCasts() &&
         P.context().hasSameUnqualifiedType(Sizeof->getTypeOfArgument(),
                                            OnDevice);
}

bool hasMismatchedEnds(const MemoryCall &C, const Program &P) {
  if (C.Elements.size() != 2)
    return false;
  if (llvm::any_of(C.Elements, isContainer))
    return llvm::any_of(C.Elements,
                        [](QualType T) { return T->isScalarType(); });
  // A cast of one end changes nothing, since the size is in bytes.
  if (P.context().hasSimilarType(C.Typed[0]->IgnoreParenCasts()->getType(),
                                 C.Typed[1]->IgnoreParenCasts()->getType()) &&
      llvm::any_of(C.Typed, llvm::IsaPred<ExplicitCastExpr>))
    return false;
  if (setsFloatingSymbolToInteger(C, P))
    return true;
  if (holdOtherNumbers(C, P))
    return !isReinterpreted(*C.Typed[0], C.Elements[1], P) &&
           !isReinterpreted(*C.Typed[1], C.Elements[0], P);
  if (C.Way != Direction::HostToDevice && C.Way != Direction::DeviceToHost)
    return false;
  const bool OnHost = C.Way == Direction::HostToDevice;
  // The device's array may only be declared as one of rows.
  return isTableOfRows(C, OnHost, P) ||
         (!StringRef(C.Known.Parameters).contains("symbol") &&
          !addressedBy(*C.Typed[!OnHost]) && isTableOfRows(C, !OnHost, P) &&
          isIndexed(*C.Typed[!OnHost], P));
}

QualType elementCountedBy(const Stmt &S) {
  const auto *Ratio = dyn_cast<BinaryOperator>(&S);
  const UnaryExprOrTypeTraitExpr *Unit =
      Ratio && Ratio->getOpcode() == BO_Div
          ? asSizeof(Ratio->getRHS()->IgnoreParenCasts())
          : nullptr;
  return Unit && !Unit->getTypeOfArgument()->isCharType()
             ? Unit->getTypeOfArgument()
             : QualType();
}

const UnaryExprOrTypeTraitExpr *sizeofBehind(const Expr *E) {
  llvm::SmallPtrSet<const VarDecl *, 4> Followed;
  for (SmallVector<const Stmt *> Pending = {E}; !Pending.empty();) {
    const Stmt *S = Pending.pop_back_val();
    if (!S || isa<LambdaExpr>(S) || !elementCountedBy(*S).isNull())
      continue;
    if (const UnaryExprOrTypeTraitExpr *Found = asSizeof(S))
      return Found;
    if (const VarDecl *Var = asVariable(*S); Var && !isa<ParmVarDecl>(Var) &&
                                             Var->getType()->isIntegerType() &&
                                             Followed.insert(Var).second)
      Pending.push_back(Var->getAnyInitializer());
    llvm::append_range(Pending, llvm::reverse(llvm::to_vector(S->children())));
  }
  return nullptr;
}

} // namespace gpulambda
