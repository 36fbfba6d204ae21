// The values that a fill of bytes cannot give to wider elements.
#include "ast/Layout.h"
#include "ast/Mentions.h"
#include "checks/memory/calls/CallMistakes.h"
#include "edit/Arguments.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

namespace gpulambda {

static bool isDecimal(const Expr &Value, const Program &P) {
  const SourceLocation Loc = P.sources().getSpellingLoc(Value.getBeginLoc());
  return isa<IntegerLiteral>(Value) &&
         *P.sources().getCharacterData(Loc) != '0';
}

/// Whether a fill with \p Value cannot give elements of that
/// value, and was meant to.
static bool isNoBytePattern(const Expr &Value, QualType Element,
                            const Program &P) {
  // Nobody calculates a zero.
  if (bool IsNonZero = false; Value.getType()->isFloatingType())
    return Value.EvaluateAsBooleanCondition(IsNonZero, P.context())
               ? IsNonZero
               : isa<BinaryOperator>(Value);
  const std::optional<int64_t> Number = constantValueOf(Value, P.context());
  if (!Number)
    return false;
  if (!llvm::isUInt<8>(*Number) && !llvm::isInt<8>(*Number))
    return !llvm::APInt(64, *Number)
                .trunc(llvm::isUInt<16>(*Number) ? 16 : 32)
                .isSplat(8);
  if (isa<CharacterLiteral>(Value) && Number == '0')
    return !Element.isNull() && sizeOf(Element, P.context()) > 1;
  if (Element.isNull() || !Element->isArithmeticType() ||
      sizeOf(Element, P.context()) < 2)
    return false;
  // Greater numbers are often meant as patterns, as 63 and 127 are.
  return *Number > 0 && *Number <= (Element->isFloatingType() ? 10 : 1) &&
         isDecimal(Value, P);
}

/// Whether \p Var keeps its first value, and nothing can choose the fill by it.
static bool isOnlyPassedOn(const VarDecl &Var, const Program &P) {
  const FunctionDecl *Owner = enclosingFunction(Var);
  return Owner && Var.hasLocalStorage() &&
         mentionsOf(Var, *Owner, P).size() == 1;
}

/// \p Value, or what a variable or a caller gives it, if that is meant as the
/// value of each \p Element and is no repeated byte. Otherwise null. \p Element
/// may be null.
static const Expr *unfillableValueOf(const Expr &Value, QualType Element,
                                     const Program &P) {
  llvm::SmallSetVector<const Expr *, 4> Sources;
  Sources.insert(&Value);
  for (size_t I = 0; I < Sources.size(); ++I) {
    const Expr &Source = *Sources[I]->IgnoreParenImpCasts();
    if (Source.isValueDependent())
      continue;
    if (isNoBytePattern(Source, Element, P))
      return &Source;
    const VarDecl *Var = asVariable(Source);
    // What is declared as a byte is meant as one.
    if (!Var || sizeOf(Var->getType().getNonReferenceType(), P.context()) < 2 ||
        !isOnlyPassedOn(*Var, P))
      continue;
    const auto *Param = dyn_cast<ParmVarDecl>(Var);
    if (!Param && Var->getInit())
      Sources.insert(Var->getInit());
    else if (Param)
      for (const CallSite *Caller : P.callsOf(*enclosingFunction(*Param)))
        if (Param->getFunctionScopeIndex() < Caller->Args.size())
          Sources.insert(Caller->Args[Param->getFunctionScopeIndex()]);
  }
  return nullptr;
}

/// Whether the function names what the fill gives an element, as 257 for a
/// short whose bytes are 1.
static bool expectsPattern(const Expr &Value, const MemoryCall &Fill,
                           const Program &P) {
  const std::optional<int64_t> Byte = constantValueOf(Value, P.context());
  const unsigned Bits =
      Fill.Element.isNull() ? 0 : 8 * sizeOf(Fill.Element, P.context());
  if (!Byte || !llvm::isUInt<8>(*Byte) || Bits <= 8 || Bits > 64 ||
      !Fill.Caller)
    return false;
  const uint64_t Pattern =
      llvm::APInt::getSplat(Bits, llvm::APInt(8, *Byte)).getZExtValue();
  return containsStmt(*Fill.Caller, Lambdas::Enter, [&](const Stmt &S) {
    return isa<IntegerLiteral>(S) &&
           cast<IntegerLiteral>(S).getValue() == Pattern;
  });
}

MaybeMistake wrongFill(const Call &C, const MemoryCall &Written,
                       const Program &P) {
  const Expr *Given = Written.Known.argument("value", C);
  if (!Given || Given->isValueDependent())
    return std::nullopt;
  const Expr &Value = *Given->IgnoreParenImpCasts();
  const std::optional<int64_t> Size =
      constantValueOf(*Written.Bytes, P.context());
  const bool IsSwapped =
      Size && !sizeofBehind(Written.Bytes) &&
      constantValueOf(Value, P.context()) != 0 &&
      ((*Size == 0 &&
        isa<IntegerLiteral>(Written.Bytes->IgnoreParenImpCasts())) ||
       (*Size <= UINT8_MAX && sizeofBehind(&Value)));
  // A single integer that is set to 1 is a flag.
  const bool IsFlag = !Written.Element.isNull() &&
                      Written.Element->isIntegerType() &&
                      Size == sizeOf(Written.Element, P.context()) &&
                      constantValueOf(Value, P.context()) == 1;
  const Expr *Wrong = Size == 1 || IsFlag
                          ? nullptr
                          : unfillableValueOf(Value, Written.Element, P);
  if (IsSwapped)
    return blame(C, Given->getBeginLoc(),
                 "takes the value first and then the size; these are swapped",
                 swapExprs(*Given, *Written.Bytes, P));
  if (!Wrong || expectsPattern(*Wrong, Written, P))
    return std::nullopt;
  CallMistake Found =
      blame(C, Given->getBeginLoc(),
            "sets each byte, so the elements do not get this value; fill them "
            "in a kernel, or with 'thrust::fill'");
  if (Wrong != &Value)
    Found.Note = {Wrong->getBeginLoc(), "the value comes from here"};
  return Found;
}

} // namespace gpulambda
