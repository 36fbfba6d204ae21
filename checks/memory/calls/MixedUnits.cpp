// Arithmetic in a memory call that adds bytes to elements.
#include "analysis/Dimensions.h"
#include "analysis/ElementCounts.h"
#include "analysis/WrittenSizes.h"
#include "ast/Layout.h"
#include "checks/memory/calls/CallMistakes.h"
#include "edit/Arguments.h"

namespace gpulambda {
namespace {

/// A number times the sizeof of an element.
struct Scaled {
  const Expr *Number, *Sizeof;
};

std::optional<Scaled> asScaled(const Expr &E, QualType Element,
                               const Program &P) {
  const auto *Product = dyn_cast<BinaryOperator>(E.IgnoreParenImpCasts());
  if (!Product || Product->getOpcode() != BO_Mul || Element.isNull() ||
      Element->isVoidType() || sizeOf(Element, P.context()) < 2)
    return std::nullopt;
  for (const Scaled Parts : {Scaled{Product->getLHS(), Product->getRHS()},
                             Scaled{Product->getRHS(), Product->getLHS()}})
    if (const auto *Sizeof = asSizeof(Parts.Sizeof->IgnoreParenImpCasts());
        Sizeof && !sizeofBehind(Parts.Number) &&
        P.context().hasSameUnqualifiedType(Sizeof->getTypeOfArgument(),
                                           Element))
      return Parts;
  return std::nullopt;
}

bool isLiteralOne(const Expr &E) {
  const auto *Number = dyn_cast<IntegerLiteral>(E.IgnoreImpCasts());
  return Number && Number->getValue() == 1;
}

StringRef textOf(const Expr *E, const Program &P) {
  return SourceText(P.context()).text(E->getSourceRange());
}

} // namespace

/// As unscaledTerm, where the sum or the product has more than two parts.
static const Expr *unscaledAmong(const Expr &Sum, QualType Element,
                                 const Program &P) {
  const auto IsUnit = [&](const Expr *Factor) {
    return asSizeof(Factor) &&
           P.context().hasSameUnqualifiedType(
               asSizeof(Factor)->getTypeOfArgument(), Element);
  };
  const SmallVector<const Expr *> Terms = operandsOf(Sum, BO_Add);
  if (Element.isNull() || llvm::count_if(Terms, sizeofBehind) != 1 ||
      llvm::none_of(operandsOf(**llvm::find_if(Terms, sizeofBehind), BO_Mul),
                    IsUnit))
    return nullptr;
  for (const Expr *Term : llvm::reverse(Terms))
    if (countsElements(*Term, Element, P))
      return Term;
  return nullptr;
}

/// A size such as "n + 1 * sizeof(int)", which lacks its parentheses.
MaybeMistake unscaledTerm(const Call &, const MemoryCall &C, const Program &P) {
  const auto *Sum =
      dyn_cast<BinaryOperator>(definitionOf(*C.Bytes, P).IgnoreParenImpCasts());
  if (!Sum || Sum->getOpcode() != BO_Add)
    return std::nullopt;
  const char *const Text = "this term of a size in bytes is not multiplied by "
                           "the 'sizeof'; put the sum in parentheses";
  for (const auto &[Term, Other] : {std::pair(Sum->getLHS(), Sum->getRHS()),
                                    std::pair(Sum->getRHS(), Sum->getLHS())}) {
    const std::optional<Scaled> Bytes = asScaled(*Other, C.Element, P);
    // Any other number may be padding, or the size of a header.
    if (!Bytes || sizeofBehind(Term) ||
        !(isLiteralOne(*Term) || isLiteralOne(*Bytes->Number) ||
          countsElements(*Term, C.Element, P)))
      continue;
    const StringRef Left =
                        textOf(Term == Sum->getLHS() ? Term : Bytes->Number, P),
                    Right =
                        textOf(Term == Sum->getLHS() ? Bytes->Number : Term, P),
                    Unit = textOf(Bytes->Sizeof, P);
    return {{{Term->getBeginLoc(), Text,
              Left.empty() || Right.empty() || Unit.empty()
                  ? Fix()
                  : replaceExpr(
                        *Sum, "(" + Left + " + " + Right + ") * " + Unit, P)}}};
  }
  if (const Expr *Term = unscaledAmong(*Sum, C.Element, P))
    return {{{Term->getBeginLoc(), Text}}};
  return std::nullopt;
}

/// An index as the offset of cudaMemcpyToSymbol.
MaybeMistake unscaledOffset(const Call &C, const MemoryCall &Written,
                            const Program &P) {
  const Expr *Offset = Written.Known.argument("offset", C);
  const UnaryExprOrTypeTraitExpr *Sizeof = sizeofBehind(Written.Bytes);
  if (!Offset || !Sizeof || Written.Element.isNull() ||
      !Written.Element->isScalarType() ||
      !P.context().hasSameUnqualifiedType(Sizeof->getTypeOfArgument(),
                                          Written.Element) ||
      Offset->IgnoreParenImpCasts()->getType()->isEnumeralType())
    return std::nullopt;
  const std::optional<int64_t> Value = constantValueOf(*Offset, P.context());
  if (Value ? *Value % sizeOf(Written.Element, P.context()) == 0
            : !countsElements(*Offset, Written.Element, P))
    return std::nullopt;
  const std::string Element = elementText(*Written.Typed.front(), P);
  return blame(C, Offset->getBeginLoc(),
               "is given an offset in elements, but it takes bytes; multiply "
               "by the size of an element",
               Element.empty() ? Fix() : multiplyBySizeof(*Offset, Element, P));
}

/// A pointer such as "floats + n * sizeof(float)".
static MaybeMistake scaledOffsetIn(const Expr &Pointer, const Program &P) {
  const auto *Sum = dyn_cast<BinaryOperator>(Pointer.IgnoreParenCasts());
  const auto *Element =
      dyn_cast_or_null<ArraySubscriptExpr>(addressedBy(Pointer));
  const bool IsSum = Sum && Sum->getOpcode() == BO_Add;
  if (!IsSum && !Element)
    return std::nullopt;
  const Expr &Offset = IsSum ? *Sum->getRHS() : *Element->getIdx();
  const std::optional<Scaled> Bytes = asScaled(
      definitionOf(Offset, P),
      IsSum ? Sum->getType()->getPointeeType() : Element->getType(), P);
  if (!Bytes)
    return std::nullopt;
  // A variable may serve as a size too.
  const StringRef Number =
      namedVariable(&Offset) ? "" : textOf(Bytes->Number, P);
  return {{{Offset.getBeginLoc(),
            "this offset is in bytes, but a pointer moves by elements; drop "
            "the 'sizeof'",
            Number.empty() ? Fix() : replaceExpr(Offset, Number, P)}}};
}

MaybeMistake scaledDestination(const Call &C, const MemoryCall &Written,
                               const Program &P) {
  const Expr *End = Written.Known.argument("to", C);
  return End ? scaledOffsetIn(*End, P) : std::nullopt;
}

MaybeMistake scaledSource(const Call &C, const MemoryCall &Written,
                          const Program &P) {
  const Expr *End = Written.Known.argument("from", C);
  return End ? scaledOffsetIn(*End, P) : std::nullopt;
}

} // namespace gpulambda
