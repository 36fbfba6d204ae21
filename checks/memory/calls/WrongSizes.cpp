// Sizes and element types that do not fit the buffers.
#include "analysis/MismatchedEnds.h"
#include "analysis/Overruns.h"
#include "analysis/WrongSizeofs.h"
#include "analysis/lowering/Labels.h"
#include "ast/Types.h"
#include "checks/memory/calls/CallMistakes.h"
#include "edit/Arguments.h"
#include "libraries/Handles.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

static std::string quotedType(QualType Type, const Program &P) {
  return "'" + spell(Type, P.context()) + "'";
}

MaybeMistake wrongSizeof(const Call &, const MemoryCall &Written,
                         const Program &P) {
  const UnaryExprOrTypeTraitExpr *Sizeof = wrongSizeofIn(Written, P);
  if (!Sizeof)
    return std::nullopt;
  if (measuresStandIn(Written, P))
    return {{{Sizeof->getBeginLoc(),
              isContainer(Sizeof->getTypeOfArgument())
                  ? "this measures the container itself, not its elements; "
                    "multiply its 'size()' by the size of an element"
                  : "this measures the type of a number, not as many bytes as "
                    "it says; drop the outer 'sizeof'"}}};
  const bool IsInCall = P.sources().isPointWithin(Sizeof->getBeginLoc(),
                                                  Written.Bytes->getBeginLoc(),
                                                  Written.Bytes->getEndLoc());
  std::string Element = elementText(*Written.Typed.front(), P);
  if (Written.allocates() && !Element.empty())
    Element.insert(0, "*");
  const QualType Measured = Sizeof->getTypeOfArgument();
  // Of a pointer alone it is not known how many elements were meant.
  const bool IsWhole = Measured->isPointerType() &&
                       Written.Bytes->IgnoreParenCasts() == Sizeof &&
                       Written.Element->isArithmeticType();
  const Fix Edits = IsInCall && !Element.empty() && !IsWhole
                        ? replaceExpr(*Sizeof, "sizeof(" + Element + ")", P)
                        : Fix();
  CallMistake Found{
      {IsInCall ? Sizeof->getBeginLoc() : Written.Bytes->getBeginLoc(),
       "this size is worked out from that of " +
           (Measured->isPointerType() ? "a pointer" : quotedType(Measured, P)) +
           ", but the elements are " + quotedType(Written.Element, P),
       Edits}};
  if (!IsInCall)
    Found.Note = {Sizeof->getBeginLoc(), "measured here"};
  Found.Cause = Sizeof->getBeginLoc();
  return Found;
}

/// Turns "&v" into "v.data()". That of other containers than a vector is
/// missing, const, or no raw pointer.
static Fix takeData(const Expr &Address, const MemoryCall &Written,
                    const Program &P) {
  const Expr &Whole = *addressedBy(Address);
  const CXXRecordDecl &Class = *classOf(Whole.getType());
  const QualType Element = elementTypeOf(Class);
  const StringRef Text = SourceText(P.context()).text(Whole.getSourceRange());
  const auto IsElement = [&](QualType Other) {
    return P.context().hasSameUnqualifiedType(Other, Element);
  };
  return nameOf(&Class) == "vector" && !Element.isNull() &&
                 !Element->isBooleanType() && !Text.empty() &&
                 llvm::any_of(Written.Elements, IsElement)
             ? replaceExpr(Address, Text + ".data()", P)
             : Fix();
}

MaybeMistake mismatchedEnds(const Call &C, const MemoryCall &Written,
                            const Program &P) {
  if (!hasMismatchedEnds(Written, P))
    return std::nullopt;
  for (const Expr *End : Written.Typed)
    if (const Expr *Whole = addressedBy(*End);
        Whole && namedObject(Whole) && isContainer(Whole->getType()))
      return blame(C, End->getBeginLoc(),
                   "is given the address of the container '" +
                       nameOf(namedObject(Whole)) +
                       "', not that of its elements; use its 'data()'",
                   takeData(*End, Written, P));
  const Expr &OnHost = *Written.Typed[Written.Way == Direction::HostToDevice];
  const Expr *Pointer = addressedBy(OnHost);
  if (Pointer && namedObject(Pointer) && Pointer->getType()->isPointerType()) {
    const Fix Drop = dropAddress(OnHost, P);
    // For one element, it may be the variable that should be no pointer.
    const bool IsOne = asSizeof(Written.Bytes->IgnoreParenCasts());
    CallMistake Found = blame(C, OnHost.getBeginLoc(),
                              "is given the address of the pointer '" +
                                  nameOf(namedObject(Pointer)) +
                                  "', not the memory that it points to" +
                                  (IsOne ? "" : "; drop the '&'"),
                              IsOne ? Fix() : Drop);
    if (IsOne)
      Found.Note = {OnHost.getBeginLoc(),
                    "drop the '&', if the pointer leads to an element", Drop};
    return Found;
  }
  const bool AreNumbers = llvm::all_of(
      Written.Elements, [](QualType T) { return T->isArithmeticType(); });
  // A container calls its numbers 'value_type'.
  const auto NameOf = [&](QualType Element) {
    return quotedType(AreNumbers ? Element.getCanonicalType() : Element, P);
  };
  return blame(C, C.Site->getBeginLoc(),
               "copies " + NameOf(Written.Elements[1]) + " elements into " +
                   NameOf(Written.Elements[0]) + " elements, byte for byte; " +
                   (AreNumbers
                        ? "give both buffers the same type"
                        : "copy each row, or keep the rows in one array"));
}

MaybeMistake overrun(const Call &C, const MemoryCall &Written,
                     const Program &P) {
  const std::optional<Overrun> Over = overrunIn(C, Written, P);
  if (!Over)
    return std::nullopt;
  const std::string Buffer = "'" + labelOf(Over->End) + "'";
  CallMistake Found =
      blame(C, Over->End->getBeginLoc(),
            Over->Used ? "uses " + std::to_string(Over->Used) + " bytes of " +
                             Buffer + ", which has " + std::to_string(Over->Has)
                       : "uses more bytes than " + Buffer + " has");
  Found.Note = {Over->Made, "its size is given here"};
  return Found;
}

} // namespace gpulambda
