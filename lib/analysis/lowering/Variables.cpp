// Lowers names: variables, members, captures and "this".
#include "analysis/Assignments.h"
#include "analysis/DeviceCode.h"
#include "analysis/lowering/FunctionLowering.h"
#include "analysis/lowering/Labels.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

static MemorySpace spaceOfGlobal(const VarDecl &Var, const Program &P) {
  if (isDeviceVariableType(Var.getType(), P))
    return MemorySpace::Unknown;
  // The compiler folds what the host reads of a constant.
  if (isManaged(Var) ||
      (livesOnDevice(Var) && Var.getType().isConstant(Var.getASTContext())))
    return MemorySpace::Managed;
  if (livesOnDevice(Var))
    return MemorySpace::Device;
  // Device code has its own copy of what a function for both sides declares.
  const FunctionDecl *Outer = enclosingFunction(Var);
  return Outer && (isDeviceOnly(*Outer) || annotationOf(*Outer).Device)
             ? MemorySpace::Unknown
             : MemorySpace::Host;
}

/// Whether it is a variable of the device that is of use only once it is set.
static bool awaitsValue(const VarDecl &Var, const Program &P) {
  const auto *Constant = Var.getAttr<CUDAConstantAttr>();
  const bool IsVariable =
      Var.isFileVarDecl() && Var.hasAttr<CUDADeviceAttr>() && !Constant &&
      !isManaged(Var) &&
      (!Var.getType()->isScalarType() || P.get<Assignments>().isNeverSet(Var));
  const VarDecl *Definition = Var.getDefinition();
  const auto *Default =
      dyn_cast_or_null<CXXConstructExpr>(Var.getAnyInitializer());
  return (IsVariable || (Constant && !Constant->isImplicit())) && Definition &&
         (!Definition->hasInit() ||
          (Default && Default->getParenOrBraceRange().isInvalid() &&
           Default->getConstructor()->isTrivial()));
}

/// Whether it is an array of numbers on the host that starts without data.
static bool isEmptyArray(const VarDecl &Var) {
  const ASTContext &Context = Var.getASTContext();
  const QualType Element = Context.getBaseElementType(Var.getType());
  return Var.getType()->isConstantArrayType() && Var.getDefinition() &&
         !Var.getAnyInitializer() && Element->isArithmeticType() &&
         !Element->isCharType() && !livesOnDevice(Var);
}

static flow::SharedKind sharedKindOf(const VarDecl &Var) {
  if (!Var.getType()->isIncompleteArrayType())
    return flow::SharedKind::Untracked;
  const ASTContext &Context = Var.getASTContext();
  return sizeOf(Context.getBaseElementType(Var.getType()), Context) > 1
             ? flow::SharedKind::DynamicElements
             : flow::SharedKind::DynamicBytes;
}

Register FunctionLowering::slotOf(const VarDecl &Var) {
  const auto NoteIfEmpty = [&](Register Slot) {
    if (isEmptyArray(Var) && !(Var.hasLocalStorage() && MayRunOnDevice)) {
      Facts[Slot].Flags |= flow::EmptyArray;
      noteWrittenSize(Slot, {}, sizeOf(Var.getType()));
    }
    return Slot;
  };
  if (Var.hasGlobalStorage()) {
    if (Var.hasAttr<CUDASharedAttr>())
      return add(Op::Shared, None, None,
                 static_cast<int64_t>(sharedKindOf(Var)));
    if (isLibraryCode(Var))
      return None;
    if (!Var.getDefinition())
      Unit.addWriter(Var, Var.getType());
    return NoteIfEmpty(
        add({Op::Global, spaceOfGlobal(*Var.getMostRecentDecl(), P),
             (awaitsValue(Var, P) ? flow::Unset : 0) |
                 (Var.hasAttr<CUDAConstantAttr>() ? flow::ReadOnly : 0),
             None, None, None,
             Unit.site(Var.getLocation(), nameOf(&Var), Role::GlobalVariable),
             Unit.symbol(Var)}));
  }
  const auto [Known, IsNew] = Slots.try_emplace(&Var);
  if (IsNew)
    Known->second = NoteIfEmpty(
        local(Unit.site(Var.getLocation(), nameOf(&Var),
                        Owner && isDeviceOnly(*Owner) ? Role::ThreadVariable
                                                      : Role::Variable),
              0, Var.getType()->isReferenceType() ? 0 : sizeOf(Var.getType())));
  // A loop tests its flag before the copy that is in its body.
  if (IsNew && Var.getType()->isArithmeticType() &&
      P.get<Assignments>().isCopiedByRuntime(Var))
    watch(Known->second);
  return Known->second;
}

Register FunctionLowering::addressOf(const VarDecl &Var, const Expr &Use) {
  if (const FieldDecl *Capture = Captures.lookup(&Var)) {
    const Register Field = member(This, *Capture);
    if (!Capture->getType()->isReferenceType())
      return Field;
    return loadPointer(Field, Unit.site(Use.getExprLoc(), nameOf(&Var),
                                        Role::ReferenceCapture));
  }
  // A constant of the function around a lambda needs no capture.
  if (Var.hasLocalStorage() && enclosingFunction(Var) != Owner)
    return None;
  const Register Slot = slotOf(Var);
  if (Var.hasGlobalStorage())
    publishUse(Slot, Use);
  if (Var.getType()->isReferenceType())
    return loadPointer(Slot);
  if (Slot == None || Facts[Slot].Space != MemorySpace::Device || !Owner ||
      isDeviceOnly(*Owner))
    return Slot;
  return typed(Slot, MemorySpace::Shadow,
               Unit.site(Use.getExprLoc(), nameOf(&Var), Role::SymbolAddress,
                         Facts[Slot].Site));
}

Register FunctionLowering::lowerName(const DeclRefExpr &Name) {
  const ValueDecl *D = Name.getDecl();
  if (const auto *Var = dyn_cast<VarDecl>(D))
    return addressOf(*Var, Name);
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return function(*F, Name.getLocation());
  if (const auto *Constant = dyn_cast<EnumConstantDecl>(D))
    return constant(Constant->getInitVal().tryExtValue().value_or(-1));
  // A pointer to a member.
  if (isa<FieldDecl>(D))
    publishInitial(*D, None, &Name);
  const auto *Binding = dyn_cast<BindingDecl>(D);
  return Binding && Binding->getBinding() && !Captures.count(D)
             ? lower(Binding->getBinding())
             : None;
}

Register FunctionLowering::lowerMember(const MemberExpr &Member) {
  const Register Object = lower(Member.getBase());
  if (const auto *Static = dyn_cast<VarDecl>(Member.getMemberDecl()))
    return addressOf(*Static, Member);
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return None;
  // It has no address of its own, so its object may be read or written.
  if (Field->isBitField() && Object != None && !isOwn(Object))
    access(Object);
  const Register Address = member(Object, *Field);
  publishUse(Address, Member);
  if (!Field->getType()->isReferenceType())
    return Address;
  Member.isArrow() ? touchThrough(Address, *Member.getBase())
                   : touch(Address, *Member.getBase());
  return loadPointer(Address, Unit.site(Member.getExprLoc(), nameOf(Field),
                                        isHostState(Field->getType(), P)
                                            ? Role::Container
                                            : Role::ReferenceMember,
                                        Unit.site(Field->getLocation())));
}

Register FunctionLowering::lowerThis(const Expr &Use) {
  if (Initialised != None)
    return Initialised;
  if (!Owner || !isLambdaCallOperator(Owner))
    return This;
  if (!ThisCapture)
    return None;
  const Register Field = member(This, *ThisCapture);
  const CXXRecordDecl *Class =
      ThisCapture->getType()->getPointeeCXXRecordDecl();
  const LambdaExpr *Lambda =
      P.lambdaOf(cast<CXXMethodDecl>(Owner)->getParent());
  if (!Class || !Lambda)
    return Class ? None : Field;
  const SiteId Site = Unit.site(Use.getExprLoc(), displayName(*Class),
                                Role::ThisCapture, Unit.fixableSite(*Lambda));
  if (Site != None)
    Unit.unit().Sites[Site].Class = Unit.keyOf(*Class);
  if (hasOperator(Class, OO_New))
    Unit.place(ThisCapture->getType()->getPointeeType());
  return loadPointer(Field, Site);
}

Register FunctionLowering::lowerLambda(const LambdaExpr &Lambda,
                                       Register Into) {
  for (auto [Field, Init] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    initialise(member(Into, *Field), Field->getType(), Init);
  return Into;
}

static bool isDeepCopied(const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  return Class && Class->hasUserDeclaredCopyConstructor() &&
         Class->hasNonTrivialDestructor();
}

SiteId FunctionLowering::siteOfLoad(const Expr &LValue, Role Otherwise) {
  const auto *Member = dyn_cast<MemberExpr>(LValue.IgnoreParenImpCasts());
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  const VarDecl *Whole = namedVariable(pointerBehind(&LValue));
  const FieldDecl *Capture = Captures.lookup(Whole);
  const bool IsCaptured =
      Capture && !Capture->getType()->isReferenceType() &&
      (Whole == namedVariable(&LValue) || !Whole->getType()->isPointerType());
  Role Is = Otherwise;
  SiteId Class = None;
  if (Field && Is == Role::Plain)
    Is = isDeepCopied(*Field) ? Role::OwningMember : Role::Member;
  if (Is == Role::OwningMember)
    Class = Unit.site(Field->getLocation(), displayName(*Field->getParent()));
  const SiteId Site =
      Field && !IsCaptured
          ? Unit.site(LValue.getExprLoc(), nameOf(Field), Is, Class)
          : Unit.site(LValue.getBeginLoc(), labelOf(&LValue), Is, Class);
  if (Site != None)
    Unit.unit().Sites[Site].IsCaptured = IsCaptured;
  return Site;
}

} // namespace gpulambda
