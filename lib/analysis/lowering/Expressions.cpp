// Lowers the expressions that are neither names, calls nor operators.
#include "analysis/FirstThread.h"
#include "analysis/WrittenSizes.h"
#include "analysis/lowering/FunctionLowering.h"
#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "support/Compat.h"

#include "clang/AST/ExprConcepts.h"
#include "clang/Basic/Stack.h"

namespace gpulambda {

using flow::Operator;

/// What the CFG keeps of \p E.
static const Expr *withoutWrappers(const Expr *E) {
  for (E = E->IgnoreParens(); const auto *Full = dyn_cast<ExprWithCleanups>(E);)
    E = Full->getSubExpr()->IgnoreParens();
  return E;
}

Register FunctionLowering::lower(const Expr *E, Register Into) {
  E = withoutWrappers(E);
  // As for the arguments of an initialiser that has an error.
  if (E->getType().isNull())
    return lowerUnknown(*E, None);
  const bool IsObject = E->isPRValue() && isAggregate(E->getType());
  if (const auto Known = Results.find(E); Known != Results.end()) {
    if (!IsObject || Into == None)
      return Known->second;
    assign(Into, E->getType(), Known->second);
    return Into;
  }
  if (IsObject && Into == None)
    Into = temporary(*E);
  Register Value = None;
  // A long chain of operators is deeper than the stack.
  runWithSufficientStackSpace(
      [] {},
      [&] {
        Value = E->isTypeDependent() || E->isValueDependent()
                    ? lowerUnknown(*E, IsObject ? Into : None)
                    : lowerAnew(*E, IsObject ? Into : None);
      });
  Value = IsObject ? Into : Value;
  labelView(*this, *E, Value);
  return Value;
}

Register FunctionLowering::temporary(const Expr &E) {
  return local(Unit.site(E.getExprLoc(), "", Role::Temporary));
}

void FunctionLowering::initialise(Register Address, QualType Type,
                                  const Expr *Init) {
  if (!Init)
    return;
  const Register Value = lower(Init, Address);
  if (Value != Address || !isAggregate(Type))
    assign(Address, Type, Value);
}

static bool isConstantByForm(const Expr &E) {
  return isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr, ConstantExpr,
             UnaryExprOrTypeTraitExpr, TypeTraitExpr, SizeOfPackExpr,
             CXXNoexceptExpr, OffsetOfExpr, ConceptSpecializationExpr,
             RequiresExpr>(E);
}

/// HIP and cooperative groups may also call a function for one.
static bool isThreadIndex(const Expr &E) {
  const auto *C = dyn_cast<CallExpr>(&E);
  return E.isPRValue() && E.getType()->isIntegerType() &&
         (asThreadIndex(E) ||
          (C && (nameOf(C->getDirectCallee()).starts_with("__ockl_get_") ||
                 (nameOf(C->getDirectCallee()) == "thread_rank" &&
                  isLibraryCode(*C->getDirectCallee())))));
}

Register FunctionLowering::lowerAnew(const Expr &E, Register Into) {
  if (isThreadIndex(E))
    return lowerThreadIndex(asThreadIndex(E));
  if (isConstantByForm(E) && E.isPRValue() && !isAggregate(E.getType())) {
    const std::optional<int64_t> Value = constantValueOf(E, Context);
    const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(&E);
    if (Value && Trait && Trait->getKind() == UETT_SizeOf)
      return bytes(constant(1), *Value);
    return Value ? constant(*Value) : None;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return lowerCast(*Cast, Into);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return lowerName(*Name);
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return lowerMember(*Member);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return lowerBinary(*Binary, Into);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return lowerUnary(*Unary);
  if (const auto *Index = dyn_cast<ArraySubscriptExpr>(&E)) {
    const Register Array = lower(Index->getBase());
    Subscripted[Index] = Array;
    const ConstantArrayType *Bounded = Context.getAsConstantArrayType(
        Index->getBase()->IgnoreParenImpCasts()->getType());
    const Register Address = element(Array, E.getType(), lower(Index->getIdx()),
                                     Bounded ? Bounded->getZExtSize() : 0);
    if (!KnowsCounters && Address != None && Facts[Address].Kind == Op::Index &&
        Address != Array && !isOwn(Address) && Owner &&
        isUsedByFirstThread(*Index, *Owner, P))
      Facts[Address].Flags |= flow::FromStart;
    publishUse(Address, E);
    return Address;
  }
  if (const std::optional<Call> C = asCall(E))
    return lowerCall(*C, Into);
  if (const auto *Indirect = dyn_cast<CallExpr>(&E))
    return lowerIndirectCall(*Indirect, Into);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return lowerChoice(*Choice, Into);
  if (isa<CXXThisExpr>(E))
    return lowerThis(E);
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr>(E))
    return constant(0);
  if (isa<StringLiteral, PredefinedExpr>(E))
    return allocate(MemorySpace::Host,
                    Unit.site(E.getExprLoc(), "", Role::Literal));
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return lowerNew(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E)) {
    lowerDelete(*Delete);
    return None;
  }
  return lowerAggregate(E, Into);
}

/// The expression that \p E stands for, if it does nothing else.
static const Expr *wrappedBy(const Expr &E) {
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return Full->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *Param = dyn_cast<SubstNonTypeTemplateParmExpr>(&E))
    return Param->getReplacement();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&E))
    return Rewritten->getSemanticForm();
  if (const auto *Statements = dyn_cast<StmtExpr>(&E))
    return dyn_cast_or_null<Expr>(Statements->getSubStmt()->body_back());
  const auto *List = dyn_cast<InitListExpr>(&E);
  return List && List->getNumInits() == 1 &&
                 (List->isTransparent() || List->isStringLiteralInit())
             ? List->getInit(0)
             : nullptr;
}

/// Temporaries, lists and lambdas.
Register FunctionLowering::lowerAggregate(const Expr &E, Register Into) {
  if (const Expr *Inner = wrappedBy(E))
    return lower(Inner, Into);
  if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(&E)) {
    const Register Address = temporary(E);
    initialise(Address, Made->getType(), Made->getSubExpr());
    if (Made->getStorageDuration() == SD_FullExpression)
      addTemporary(Address, *Made);
    return Address;
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E)) {
    const Register Address = Into != None ? Into : temporary(E);
    initialise(Address, E.getType(), Literal->getInitializer());
    return E.isGLValue() || Into != None ? Address : load(Address, E.getType());
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return lowerLambda(*Lambda, Into);
  if (const auto *List = dyn_cast<InitListExpr>(&E); List && Into != None)
    return lowerList(*List, Into);
  if (isa<InitListExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr>(E)) {
    const Register Zero = constant(0);
    if (Into != None)
      assign(Into, E.getType(), Zero);
    return Zero;
  }
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(&E)) {
    assign(Into, E.getType(), lower(Loop->getCommonExpr()->getSourceExpr()));
    return Into;
  }
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&E)) {
    storePointer(Into, lower(List->getSubExpr()));
    return Into;
  }
  if (isa<CXXInheritedCtorInitExpr>(E)) {
    const CXXConstructorDecl &Base =
        *cast<CXXInheritedCtorInitExpr>(E).getConstructor();
    SmallVector<flow::Argument> Forwarded;
    for (const ParmVarDecl *Param : Owner->parameters())
      Forwarded.push_back({isAggregate(Param->getType())
                               ? slotOf(*Param)
                               : load(slotOf(*Param), Param->getType())});
    invoke(Op::Call, Base, {Into, None, sizeOf(E.getType()), true}, Forwarded,
           None);
    return Into;
  }
  return lowerUnknown(E, Into);
}

/// As a call of unseen code, which is also what clang leaves of an error.
Register FunctionLowering::lowerUnknown(const Expr &E, Register Into) {
  if (!isa<CXXTypeidExpr, PseudoObjectExpr, BinaryConditionalOperator>(E))
    for (const Stmt *Child : E.children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child)) {
        // After an error, a list in parentheses may have no type.
        if (Operand->getType().isNull()) {
          lowerUnknown(*Operand, None);
          continue;
        }
        flow::Argument Given = argument(*Operand, lower(Operand), {});
        Given.IsAddress |= Operand->getType()->isDependentType();
        escape(Given);
      }
  if (const auto *Failed = dyn_cast<RecoveryExpr>(&E))
    lowerBrokenText(*Failed);
  if (isa<CallExpr, RecoveryExpr, AtomicExpr>(E)) {
    act(Op::Unseen, None, None,
        int64_t(isa<RecoveryExpr>(E) ? flow::UnseenReach::Given
                                     : flow::UnseenReach::Any));
    // An atomic operation may poll a flag that a kernel sets.
    act(Op::Wait, None, None, !isa<AtomicExpr>(E));
  }
  if (Into != None)
    assign(Into, E.getType(), None);
  return None;
}

Register FunctionLowering::lowerList(const InitListExpr &List, Register Into) {
  const QualType Type = List.getType();
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe()) {
    const QualType Element = Array->getElementType();
    const bool IsData = Element->isArithmeticType();
    if (IsData || List.hasArrayFiller())
      assign(Into, Type, IsData ? None : constant(0));
    for (auto [Index, Init] : llvm::enumerate(List.inits()))
      if (!IsData ||
          !isa<IntegerLiteral, FloatingLiteral>(Init->IgnoreImpCasts()))
        initialise(IsData ? None : offset(Into, Index * sizeOf(Element)),
                   Element, Init);
    return Into;
  }
  const RecordDecl *Record = Type->getAsRecordDecl();
  ArrayRef<Expr *> Inits = List.inits();
  const auto Next = [&](std::optional<int64_t> Offset, QualType Part) {
    if (Inits.empty())
      return;
    const Register Outer = Initialised;
    if (isa<CXXDefaultInitExpr>(Inits.front()))
      Initialised = Into;
    initialise(offset(Into, Offset), Part, Inits.front());
    Initialised = Outer;
    Inits = Inits.drop_front();
  };
  if (!Record || !Record->getDefinition())
    return lowerUnknown(List, Into);
  if (const FieldDecl *Chosen = List.getInitializedFieldInUnion())
    Next(offsetOf(*Chosen), Chosen->getType());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Next(offsetOfBase(*Class, *classOf(Base.getType())), Base.getType());
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField()) {
      const Expr *Value = Inits.empty() ? nullptr : Inits.front();
      Next(offsetOf(*Field), Field->getType());
      if (Unit.memberKey(*Field) || Unit.elementKey(*Field))
        publishInitial(*Field, member(Into, *Field), Value);
    }
  return Into;
}

Register FunctionLowering::nonZero(Register Value, QualType Type) {
  if (Value == None || Type->isBooleanType())
    return Value;
  // So that "n != 0" and "0 < n" are one condition.
  return Type->isUnsignedIntegerType() && !Type->isEnumeralType()
             ? binary(Operator::Less, constant(0), Value)
             : isZero(isZero(Value));
}

Register FunctionLowering::convertPointer(const CastExpr &Cast,
                                          Register Value) {
  const auto ClassIn = [](QualType Type) {
    return Type->isPointerType() ? Type->getPointeeCXXRecordDecl()
                                 : classOf(Type);
  };
  const CXXRecordDecl *From = ClassIn(Cast.getSubExpr()->getType());
  const CXXRecordDecl *To = ClassIn(Cast.getType());
  if (!From || !To)
    return None;
  if (const std::optional<int64_t> Up = offsetOfBase(*From, *To))
    return offset(Value, Up);
  const std::optional<int64_t> Down = offsetOfBase(*To, *From);
  return Down ? offset(Value, -*Down) : None;
}

/// Whether \p Load is the right side of "a[i] = a[j]". An insertion moves
/// elements that have no value yet.
static bool isShifted(const CastExpr &Load, const Program &P) {
  const auto *Move = dyn_cast_or_null<BinaryOperator>(P.parentOf(Load));
  if (!Move || Move->getOpcode() != BO_Assign)
    return false;
  const auto *To = dyn_cast<ArraySubscriptExpr>(Move->getLHS()),
             *From = dyn_cast<ArraySubscriptExpr>(Load.getSubExpr());
  return To && From && namedObject(To->getBase()) &&
         namedObject(To->getBase()) == namedObject(From->getBase()) &&
         areSpelledAlike(To->getBase(), From->getBase(), P);
}

Register FunctionLowering::lowerCast(const CastExpr &Cast, Register Into) {
  const Expr &Operand = *Cast.getSubExpr();
  if (Cast.getCastKind() == CK_LValueToRValue)
    if (const std::optional<Register> Known = lowerConstantRead(Cast))
      return *Known;
  const Register Value = lower(&Operand, Into);
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    if (Into == None)
      return read(Operand, Value,
                  isShifted(Cast, P) ? flow::FactFlags() : flow::Reads);
    touch(Value, Operand, flow::Reads);
    assign(Into, Cast.getType(), Value);
    return Into;
  case CK_PointerToIntegral:
    // What is done with the number is not followed.
    if (Value != None && !isOwn(Value))
      act(Op::Unseen, None);
    return Value;
  case CK_NullToPointer:
    return constant(0);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return nonZero(Value, Operand.getType());
  case CK_FloatingToBoolean:
    return truthOfFloat(Operand);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return convertPointer(Cast, Value);
  case CK_Dynamic:
    // It may fail, and that is what it is for.
    return add({Op::Select, MemorySpace::Unknown, 0, some(None),
                some(convertPointer(Cast, Value)), some(None)});
  case CK_BitCast:
    // Memory gets a class by a cast, or is allocated through a void **.
    Unit.place(Cast.getType()->getPointeeType());
    if (const QualType Pointee = Operand.getType()->getPointeeType();
        !Pointee.isNull())
      Unit.place(Pointee->getPointeeType());
    return Value;
  default:
    return Cast.isGLValue() || isAggregate(Cast.getType()) ||
                   isTracked(Cast.getType())
               ? Value
               : None;
  }
}

/// An operand that only some paths evaluate has a block of its own, which is
/// lowered by now unless no path reaches it.
Register FunctionLowering::branchValue(const Expr *E) {
  E = withoutWrappers(E);
  return Elements.contains(E) && !Results.count(E) ? add(Op::Undefined)
                                                   : lower(E);
}

Register FunctionLowering::truthOf(const Expr *Condition) {
  Condition = withoutWrappers(Condition);
  if (const auto Known = Truths.find(Condition); Known != Truths.end())
    return Known->second;
  // One fact decides, so that each user of an unknown value sees the same.
  const Register Truth = isZero(isZero(some(branchValue(Condition))));
  if (Elements.contains(Condition))
    Truths[Condition] = Truth;
  return Truth;
}

Register FunctionLowering::lowerChoice(const AbstractConditionalOperator &E,
                                       Register Into) {
  const Register Holds = truthOf(E.getCond());
  const Register Then = branchValue(E.getTrueExpr());
  const Register Else = branchValue(E.getFalseExpr());
  if (Then == None && Else == None)
    return None;
  const Register Chosen =
      add({Op::Select, MemorySpace::Unknown, 0, Holds, some(Then), some(Else)});
  if (Into != None)
    assign(Into, E.getType(), Chosen);
  return Chosen;
}

} // namespace gpulambda
