#include "analysis/WrongSizeofs.h"
#include "analysis/Assignments.h"
#include "analysis/ChangedVariables.h"
#include "analysis/WrittenSizes.h"
#include "ast/Instances.h"
#include "ast/Layout.h"

namespace gpulambda {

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

/// Whether an end is allocated with the size of \p C, once \p Unit takes the
/// place of the factor \p Given.
static bool isAllocatedWith(uint32_t Unit, const MemoryCall &C, uint32_t Given,
                            const Program &P) {
  WrittenSize Whole(C.Bytes, 1, P);
  Whole.Constant = Whole.Constant / Given * Unit;
  return C.hasOnlyTypedEnds() && llvm::any_of(C.Typed, [&](const Expr *End) {
           const ValueDecl *Named = namedBy(*End->IgnoreParenImpCasts());
           const auto All = Named ? P.get<Assignments>().allocationsOf(*Named)
                                  : ArrayRef<Allocation>();
           return !All.empty() &&
                  llvm::all_of(All, [&](const Allocation &Made) {
                    return Whole.isThatOf(Made, P);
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
  if (Needed < 2 || !C.hasOnlyTypedEnds() || !C.Caller ||
      branchesOnItsArguments(*C.Caller, P))
    return false;
  // A program that has all its floats twice too large does no harm.
  if (Measured->isRealFloatingType() && C.Element->isRealFloatingType())
    return !isAllocatedWith(Given, C, Given, P);
  return isAllocatedWith(Needed, C, Given, P) ||
         (Measured->isRecordType() && C.Element->isRecordType() &&
          !hasPart(Measured, IsElement) &&
          (Given % Needed || hasPart(Measured, isPointer)));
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
                             (C.Typed.size() != 2 || !C.hasOnlyTypedEnds())))
    return nullptr;
  const auto Factors = operandsOf(*C.Bytes, BO_Mul, [&](const VarDecl &Var) {
    return sizeofBehind(Var.getInit()) && keepsFirstValue(Var, P);
  });
  const UnaryExprOrTypeTraitExpr *Sizeof = onlySizeofAmong(Factors);
  if (!Sizeof)
    return nullptr;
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
  // Bytes may measure anything.
  const bool IsByte = Given == 1 && !Measured->isBooleanType();
  if (!IsByte && !IsScaled && !mayMeasurePartsOf(Measured, C, P))
    return Sizeof;
  return Factors.size() > 1 &&
                 (IsByte || IsScaled || C.Element->isRecordType()) &&
                 isAllocatedWith(Needed, C, Given, P)
             ? Sizeof
             : nullptr;
}

} // namespace gpulambda
