// Notes who writes the pointers in classes and globals, so that the solver can
// tell what memory each of them always holds.
#include "analysis/lowering/FunctionLowering.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "libraries/Runtime.h"

namespace gpulambda {

flow::Key UnitBuilder::memberKey(const ValueDecl &D) {
  return D.getType()->isObjectPointerType() ? registerMember(D, 0) : 0;
}

flow::Key UnitBuilder::elementKey(const ValueDecl &D) {
  const Type *Element =
      D.getType()->isPointerType() || D.getType()->isArrayType()
          ? D.getType()->getPointeeOrArrayElementType()
          : nullptr;
  return Element && Element->isObjectPointerType() ? registerMember(D, 1) : 0;
}

static const ValueDecl *declarationNamedBy(const Expr &E) {
  return isa<DeclRefExpr, MemberExpr>(E) ? namedObject(&E) : nullptr;
}

flow::Key UnitBuilder::keyOfPointer(const Expr &LValue) {
  const auto *Index = dyn_cast<ArraySubscriptExpr>(LValue.IgnoreParens());
  const ValueDecl *D =
      declarationNamedBy(Index ? *Index->getBase()->IgnoreParenImpCasts()
                               : *LValue.IgnoreParens());
  if (!D || !LValue.getType()->isObjectPointerType())
    return 0;
  return Index ? elementKey(*D) : memberKey(*D);
}

flow::Key UnitBuilder::registerMember(const ValueDecl &D, unsigned Depth) {
  if (const auto Known = MemberKeys.find({&D, Depth});
      Known != MemberKeys.end())
    return Known->second;
  const auto *Record = dyn_cast<RecordDecl>(D.getDeclContext());
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
  const auto *Var = dyn_cast<VarDecl>(&D);
  const bool IsMember =
      Var ? Var->hasGlobalStorage() && !Var->isStaticLocal() &&
                !livesOnDevice(*Var)
          : Record && !Record->isLambda() && !Record->isUnion();
  const flow::Key Member =
      IsMember && !isLibraryCode(D) && keyOf(D) ? keyOf(D) + Depth : 0;
  MemberKeys[{&D, Depth}] = Member;
  if (!Member)
    return 0;
  if (Class ? D.getAccess() != AS_private || Class->hasFriends()
            : Record || D.isExternallyVisible())
    unit().SharedMembers.push_back({Member, Record ? keyOf(*Record) : 0,
                                    string(nameOf(&D)),
                                    string(nameOf(Record))});
  if (Var)
    unit().Writers.push_back({Member, symbol(*Var)});
  if (!Class)
    return Member;
  for (const CXXMethodDecl *Method : Class->methods())
    if (Method->isUserProvided() && !Method->isPureVirtual() &&
        (Method->hasBody() || !Method->isTemplateInstantiation()))
      unit().Writers.push_back({Member, symbol(*Method)});
  return Member;
}

void UnitBuilder::open(const ValueDecl &D) {
  for (const flow::Key Member : {memberKey(D), elementKey(D)})
    if (Member)
      unit().Writers.push_back({Member, None});
}

void UnitBuilder::openMembersIn(const FunctionDecl &F) {
  forEachStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    if (const ValueDecl *D =
            isa<Expr>(S) ? declarationNamedBy(cast<Expr>(S)) : nullptr)
      open(*D);
  });
}

void UnitBuilder::openMembers(QualType Type, const llvm::StringSet<> &Names) {
  llvm::SetVector<const RecordDecl *> Classes;
  const auto AddClassOf = [&](QualType Part) {
    while (Part->isPointerType() || Part->isArrayType())
      Part = QualType(Part->getPointeeOrArrayElementType(), 0);
    if (const RecordDecl *Class = Part->getAsRecordDecl();
        Class && Class->getDefinition())
      Classes.insert(Class->getDefinition());
  };
  AddClassOf(Type);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (size_t I = 0; I < Classes.size(); ++I) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Classes[I]))
      for (const CXXBaseSpecifier &Base : Class->bases())
        AddClassOf(Base.getType());
    for (const FieldDecl *Field : Classes[I]->fields())
      if (Names.contains(nameOf(Field))) {
        open(*Field);
        AddClassOf(Field->getType());
      }
  }
}

void UnitBuilder::addWriter(const ValueDecl &Elsewhere, QualType Type) {
  const auto AddClass = [&](QualType Part) {
    const RecordDecl *Class = Part->getAsRecordDecl();
    if (Class && !isLibraryCode(*Class) &&
        Written.insert({&Elsewhere, Class}).second)
      unit().Writers.push_back({keyOf(*Class), symbol(Elsewhere)});
    return false;
  };
  while (!Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  // The definition of a constant sets its members too.
  if (!Type.isConstQualified() || isa<VarDecl>(Elsewhere))
    hasPart(Type, AddClass);
}

void UnitBuilder::addWriter(const Call &C) {
  if (C.Callee->isDefined() || isLibraryCode(*C.Callee))
    return;
  addWriter(*C.Callee, C.Callee->getReturnType());
  for (const Expr *Arg : C.Args)
    if (Arg->isGLValue() || Arg->getType()->isPointerType())
      addWriter(*C.Callee, Arg->getType());
}

void FunctionLowering::publish(flow::Key Member, Register Address,
                               Register Before) {
  if (Member)
    Unpublished.push_back({Op::Publish, MemorySpace::Unknown, 0, Address,
                           Before, None, None, 0, Member});
}

/// Whether \p Value is null or a new array, whose elements have no other name.
static bool isNewArray(const Expr &Value, const Program &P) {
  const Expr &Bare = *Value.IgnoreParenCasts();
  const std::optional<Call> C = asCall(Bare);
  if (const auto *New = dyn_cast<CXXNewExpr>(&Bare))
    return !New->hasInitializer() && !New->getNumPlacementArgs();
  return C ? runtimeFunction(*C->Callee, P).Does == Effect::Returns
           : isa<ImplicitValueInitExpr>(Bare) ||
                 Bare.isNullPointerConstant(P.context(),
                                            Expr::NPC_ValueDependentIsNotNull);
}

void FunctionLowering::publishInitial(const ValueDecl &D, Register Address,
                                      const Expr *Value) {
  publish(Unit.memberKey(D), Address);
  if (Value && Unit.elementKey(D) && !isNewArray(*Value, P))
    publish(Unit.elementKey(D), None);
}

/// Whether nothing can be written through the glvalue or pointer \p E.
static bool isReadOnly(const Expr &E) {
  const QualType Object =
      E.isGLValue() ? E.getType() : E.getType()->getPointeeType();
  return !Object.isNull() && Object.isConstQualified();
}

/// Whether the elements of the array \p Use get no other name by it.
static bool keepsElements(const Expr &Use, const Program &P) {
  const Stmt *User = P.parentOf(Use);
  for (; isa_and_nonnull<CastExpr, ParenExpr>(User); User = P.parentOf(*User))
    if (const QualType Type = cast<Expr>(User)->getType();
        Type->isBooleanType() ||
        (Type->isPointerType() && Type->getPointeeType().isConstQualified()))
      return true;
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
    return Binary->isComparisonOp() ||
           (Binary->getOpcode() == BO_Assign &&
            Binary->getLHS()->IgnoreParens() == &Use &&
            isNewArray(*Binary->getRHS(), P));
  if (const std::optional<Call> C = User ? asCall(*User) : std::nullopt)
    return runtimeFunction(*C->Callee, P).Does == Effect::Frees;
  return isa_and_nonnull<ArraySubscriptExpr, CXXDeleteExpr>(User);
}

void FunctionLowering::publishUse(Register Address, const Expr &Use) {
  if (const ValueDecl *D = declarationNamedBy(Use);
      D && Unit.elementKey(*D) && !keepsElements(Use, P))
    publish(Unit.elementKey(*D), None);
  const flow::Key Member = Unit.keyOfPointer(Use);
  if (!Member || isReadOnly(Use))
    return;
  const Stmt *User = P.parentOf(Use);
  for (; User; User = P.parentOf(*User)) {
    const auto *Cast = dyn_cast<CastExpr>(User);
    const auto *Unary = dyn_cast<UnaryOperator>(User);
    if (Cast && (Cast->getCastKind() == CK_LValueToRValue || isReadOnly(*Cast)))
      return;
    if (Unary && Unary->isIncrementDecrementOp())
      return;
    if (!Cast && !isa<ParenExpr>(User) &&
        !(Unary && Unary->getOpcode() == UO_AddrOf))
      break;
  }
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  if (isa_and_nonnull<CallExpr>(User))
    publish(Member, Address, load(Address, Use.getType(), None, Member));
  else // Any other reference to it may be kept, and written at any time.
    publish(Member, Binary && Binary->getLHS()->IgnoreParens() == &Use ? Address
                                                                       : None);
  const Branch *Conditional =
      P.tokens().branchAt(P.sources().getExpansionLoc(Use.getExprLoc()));
  Unpublished.back().N = Conditional && Conditional->HasAlternative;
}

void FunctionLowering::publishWrites() {
  for (const flow::Fact &F : std::exchange(Unpublished, {}))
    add(F);
}

} // namespace gpulambda
