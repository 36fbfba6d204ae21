// Lowers the built-in operators.
#include "analysis/ChangedVariables.h"
#include "analysis/Dimensions.h"
#include "analysis/RaisedFlags.h"
#include "analysis/WrittenSizes.h"
#include "analysis/lowering/FunctionLowering.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gpulambda {

using flow::Operator;

Register FunctionLowering::derivedFrom(Register One, Register Other) {
  return !RunsOnDevice || (One == None && Other == None)
             ? None
             : add({Op::Unknown, MemorySpace::Unknown, 0, None, One, Other});
}

/// What counts or steps is unknown, so that a loop needs no fixed point.
void FunctionLowering::advance(const Expr &LValue, Register Address,
                               Register By) {
  const QualType Type = LValue.getType();
  const auto *Update = dyn_cast_or_null<BinaryOperator>(P.parentOf(LValue));
  // Bits are cleared whatever they were, as when a word is packed.
  const bool Clears = Update && Update->getOpcode() == BO_AndAssign;
  const Register Old =
      read(LValue, Address, Clears ? flow::Writes : flow::Reads | flow::Writes);
  if (Type->isPointerType())
    return store(Address, Type, element(Old, Type->getPointeeType()));
  const auto *Step = dyn_cast_or_null<UnaryOperator>(P.parentOf(LValue));
  // A narrower counter may be meant to wrap around.
  const bool Grows = KnowsCounters && Step && Step->isIncrementOp() &&
                     Old != None && Facts[Address].Kind == Op::Local &&
                     sizeOf(Type) >= sizeof(int);
  store(Address, Type, Grows ? add(Op::Unknown, Old) : derivedFrom(Old, By));
}

/// In C an assignment gives a value, and in C++ its target.
Register FunctionLowering::resultOfWrite(const Expr &Write, Register Address,
                                         Register Into) {
  if (Write.isGLValue())
    return Address;
  if (!isAggregate(Write.getType()))
    return load(Address, Write.getType());
  assign(Into, Write.getType(), Address);
  return Into;
}

Register FunctionLowering::lowerUnary(const UnaryOperator &E) {
  const Expr &Operand = *E.getSubExpr();
  const Register Value = lower(&Operand);
  if (E.isIncrementDecrementOp()) {
    const Register Old = E.isPostfix() ? load(Value, Operand.getType()) : Value;
    advance(Operand, Value);
    return E.isPostfix() ? Old : resultOfWrite(E, Value, None);
  }
  switch (E.getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return Value;
  case UO_Real:
  case UO_Imag:
    return E.isGLValue()
               ? offset(Value,
                        E.getOpcode() == UO_Imag ? sizeOf(E.getType()) : 0)
               : None;
  case UO_LNot:
    return isZero(Value);
  case UO_Minus:
    return binary(Operator::Subtract, constant(0), Value);
  case UO_Not:
    return binary(Operator::Subtract, constant(-1), Value);
  default:
    return None;
  }
}

Register FunctionLowering::lowerAssignment(const BinaryOperator &E) {
  const Expr &Target = *E.getLHS();
  Register Value = lower(E.getRHS());
  const Register Address = lower(&Target);
  if (E.isCompoundAssignmentOp()) {
    advance(Target, Address, Value);
    return Address;
  }
  const auto *Sum = dyn_cast<BinaryOperator>(E.getRHS()->IgnoreParenCasts());
  if (Sum && !Sum->getType()->isBooleanType() &&
      !Sum->getType()->isPointerType())
    forEachStmt(Sum, Lambdas::Skip, [&](const Stmt &S) {
      if (isa<DeclRefExpr, MemberExpr>(S) &&
          cast<Expr>(S).getReferencedDeclOfCallee() ==
              Target.getReferencedDeclOfCallee())
        Value = None;
    });
  const llvm::SaveAndRestore Outer(Doubts);
  if (!MayRunOnDevice && isa<ArraySubscriptExpr>(Target) &&
      Target.getType()->isArithmeticType() &&
      isWrittenAsZero(*E.getRHS(), Context))
    Doubts |= flow::Zeroes | flow::LiteralZero;
  const size_t Before = Facts.size();
  touch(Address, Target, flow::Writes);
  if (RunsOnDevice && Facts.size() > Before && Facts.back().Kind == Op::Use)
    if (const std::optional<bool> Raised = valueRaisedBy(E, P))
      Facts.back().N = *Raised ? flow::RaisesOne : flow::RaisesZero;
  assign(Address, Target.getType(), Value);
  return Address;
}

/// Whether \p Number is a thread's index, times and plus other numbers.
static bool isPosition(const Expr &Number, const Program &P) {
  return llvm::any_of(
      operandsOf(definitionOf(Number, P), {BO_Add, BO_Mul}),
      [](const Expr *Part) { return asThreadIndex(*Part).has_value(); });
}

Register FunctionLowering::truthOfFloat(const Expr &Number) {
  if (bool IsNonZero = false;
      !Number.isValueDependent() && !Number.HasSideEffects(Context) &&
      Number.EvaluateAsBooleanCondition(IsNonZero, Context))
    return constant(IsNonZero);
  const VarDecl *Var = namedVariable(Number.IgnoreParenImpCasts());
  return FloatParameters.contains(Var) && changesOf(*Var, P).empty()
             ? FloatParameters.at(Var)
             : None;
}

Register FunctionLowering::lowerComparison(const BinaryOperator &E,
                                           Register Left, Register Right) {
  const auto IsZero = [&](Register R) {
    return R != None && Facts[R].Kind == Op::Constant && !Facts[R].N;
  };
  // As in "i < Count" for a template's count of 0.
  if (IsZero(Right) && llvm::is_contained({BO_LT, BO_GE}, E.getOpcode()) &&
      containsStmt(E.getRHS(), Lambdas::Skip,
                   llvm::IsaPred<SubstNonTypeTemplateParmExpr>) &&
      isPosition(*E.getLHS(), P))
    return constant(E.getOpcode() == BO_GE);
  if (E.isEqualityOp() && E.getLHS()->getType()->isRealFloatingType()) {
    Left = truthOfFloat(*E.getLHS());
    Right = Left == None ? None : truthOfFloat(*E.getRHS());
    if (!IsZero(Right))
      return None;
  }
  switch (E.getOpcode()) {
  case BO_EQ:
  case BO_NE: {
    const Register Differs =
        IsZero(Right) ? nonZero(Left, E.getLHS()->IgnoreImpCasts()->getType())
                      : isZero(binary(Operator::Equal, Left, Right));
    return E.getOpcode() == BO_NE ? Differs : isZero(Differs);
  }
  case BO_LT:
    return binary(Operator::Less, Left, Right);
  case BO_GT:
    return binary(Operator::Less, Right, Left);
  case BO_LE:
    return isZero(binary(Operator::Less, Right, Left));
  case BO_GE:
    return isZero(binary(Operator::Less, Left, Right));
  default:
    return None;
  }
}

Register FunctionLowering::lowerBinary(const BinaryOperator &E, Register Into) {
  if (E.isAssignmentOp())
    return resultOfWrite(E, lowerAssignment(E), Into);
  if (E.isLogicalOp()) {
    const Register Left = truthOf(E.getLHS()), Right = truthOf(E.getRHS());
    const bool IsAnd = E.getOpcode() == BO_LAnd;
    return add({Op::Select, MemorySpace::Unknown, 0, Left,
                IsAnd ? Right : constant(1), IsAnd ? constant(0) : Right});
  }
  if (E.isPtrMemOp())
    return lowerUnknown(E, Into);
  Register Left = lower(E.getLHS());
  Register Right = lower(E.getRHS(), Into);
  if (E.isCommaOp())
    return Right;
  if (E.isComparisonOp())
    return lowerComparison(E, Left, Right);
  if (E.getType()->isPointerType() && E.isAdditiveOp()) {
    if (E.getRHS()->getType()->isPointerType())
      std::swap(Left, Right);
    if (E.getOpcode() == BO_Sub)
      Right = binary(Operator::Subtract, constant(0), Right);
    return element(Left, E.getType()->getPointeeType(), Right);
  }
  const std::optional<Operator> Code = arithmeticOf(E);
  const Register Exact = Code ? binary(*Code, Left, Right) : None;
  return Exact == None && E.getLHS()->getType()->isIntegerType()
             ? derivedFrom(Left, Right)
             : Exact;
}

} // namespace gpulambda
