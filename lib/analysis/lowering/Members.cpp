// Notes who writes the pointers in classes and globals, so that the solver can
// tell what memory each of them always holds.
#include "analysis/lowering/FunctionLowering.h"
#include "ast/ExecutionSpace.h"

namespace gpulambda {

flow::Key UnitBuilder::memberKey(const ValueDecl &D) {
  if (!D.getType()->isObjectPointerType())
    return 0;
  if (const auto Known = MemberKeys.find(&D); Known != MemberKeys.end())
    return Known->second;
  const auto *Record = dyn_cast<RecordDecl>(D.getDeclContext());
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
  const auto *Var = dyn_cast<VarDecl>(&D);
  const bool IsMember =
      Var ? Var->hasGlobalStorage() && !Var->isStaticLocal() &&
                !livesOnDevice(*Var)
          : Record && !Record->isLambda() && !Record->isUnion();
  const flow::Key Member = IsMember && !isLibraryCode(D) ? keyOf(D) : 0;
  MemberKeys[&D] = Member;
  if (!Member)
    return 0;
  if (Class ? D.getAccess() != AS_private || Class->hasFriends()
            : Record || D.isExternallyVisible())
    unit().SharedMembers.push_back(
        {Member, Record ? keyOf(*Record) : 0, string(nameOf(&D))});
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

void UnitBuilder::openMembersIn(const FunctionDecl &F) {
  forEachStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    if (isa<DeclRefExpr, MemberExpr>(S))
      if (const flow::Key Member = memberKey(
              *cast<ValueDecl>(cast<Expr>(S).getReferencedDeclOfCallee())))
        unit().Writers.push_back({Member, None});
  });
}

void UnitBuilder::addWriter(const Call &C) {
  if (C.Callee->isDefined() || isLibraryCode(*C.Callee))
    return;
  const auto AddClass = [&](QualType Part) {
    const RecordDecl *Class = Part->getAsRecordDecl();
    if (Class && !isLibraryCode(*Class) &&
        Written.insert({C.Callee, Class}).second)
      unit().Writers.push_back({keyOf(*Class), symbol(*C.Callee)});
    return false;
  };
  SmallVector<QualType> Types = {C.Callee->getReturnType()};
  for (const Expr *Arg : C.Args)
    if (Arg->isGLValue() || Arg->getType()->isPointerType())
      Types.push_back(Arg->getType());
  for (QualType Type : Types) {
    while (!Type->getPointeeType().isNull())
      Type = Type->getPointeeType();
    if (!Type.isConstQualified())
      hasPart(Type, AddClass);
  }
}

void FunctionLowering::publish(const ValueDecl &D, Register Address,
                               Register Before) {
  if (const flow::Key Member = Unit.memberKey(D))
    Unpublished.push_back({Op::Publish, MemorySpace::Unknown, 0, Address,
                           Before, None, None, 0, Member});
}

/// Whether nothing can be written through the glvalue or pointer \p E.
static bool isReadOnly(const Expr &E) {
  const QualType Object =
      E.isGLValue() ? E.getType() : E.getType()->getPointeeType();
  return !Object.isNull() && Object.isConstQualified();
}

void FunctionLowering::publishUse(const ValueDecl &D, Register Address,
                                  const Expr &Use) {
  const flow::Key Member = Unit.memberKey(D);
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
  if (isa_and_nonnull<CallExpr>(User))
    return publish(D, Address, load(Address, D.getType(), None, Member));
  // Any other reference to it may be kept, and written at any time.
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  publish(D,
          Binary && Binary->getLHS()->IgnoreParens() == &Use ? Address : None);
}

void FunctionLowering::publishWrites() {
  for (const flow::Fact &F : std::exchange(Unpublished, {}))
    add(F);
}

} // namespace gpulambda
