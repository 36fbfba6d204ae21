#include "analysis/Places.h"
#include "analysis/Assignments.h"
#include "ast/ExecutionSpace.h"
#include "ast/Types.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gpulambda {

/// Ends cycles, such as a pointer that is initialised with itself.
static constexpr unsigned MostNesting = 48;

StringRef describe(Storage Kind) {
  switch (Kind) {
  case Storage::Stack:
    return "the stack";
  case Storage::Temporary:
    return "a temporary";
  case Storage::Global:
    return "a global variable";
  case Storage::StringLiteral:
    return "a string literal";
  case Storage::New:
    return "'new'";
  case Storage::Heap:
    return "the host's heap";
  case Storage::Container:
    return "a host container";
  case Storage::None:
    break;
  }
  return "";
}

static Place hostPlace(Storage Kind, SourceLocation Origin,
                       const CallFrame &In) {
  return In.IsOnDevice ? Place() : Place{Memory::Host, Kind, Origin};
}

static Place somewhereWithin(Place Object) {
  Object.Content = {};
  Object.Variable = nullptr;
  return Object;
}

std::pair<const LambdaExpr *, const CallFrame *>
Places::closureOf(const CallFrame &In) {
  const CXXRecordDecl *Closure = cast<CXXMethodDecl>(In.Function)->getParent();
  const Value Source = sourceOf(In.This.Content);
  if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(Source.E);
      Lambda && Lambda->getLambdaClass() == Closure)
    return {Lambda, Source.In};
  const FunctionDecl *Maker = enclosingFunction(*Closure);
  for (const CallFrame *Outer = In.Caller; Outer; Outer = Outer->Caller)
    if (Outer->Function == Maker)
      return {P.lambdaOf(Closure), Outer};
  return {P.lambdaOf(Closure), &unboundFrame(Maker)};
}

Place Places::placeOfCapture(const VarDecl &Var, const CallFrame &In) {
  const auto [Lambda, Maker] = closureOf(In);
  if (!Lambda)
    return {};
  const bool IsOwn = Var.isInitCapture() && Var.getDeclContext() == In.Function;
  Place Captured =
      IsOwn ? Place{Memory::Unknown, Storage::None, {}, {Var.getInit(), Maker}}
            : placeOfVariable(Var, *Maker);
  if (!isCopiedBy(*Lambda, Var)) {
    if (!Maker->IsOnDevice)
      Captured.Reference = &Var;
    return Captured;
  }
  Place Copy = In.This;
  Copy.Content = Captured.Content;
  Copy.Variable = Captured.Variable ? Captured.Variable : &Var;
  return Copy;
}

Place Places::placeOfThis(const CallFrame &In) {
  if (!isLambdaCallOperator(In.Function))
    return In.This;
  const auto [Lambda, Maker] = closureOf(In);
  if (!Lambda || !Maker->Function)
    return {};
  Place Object = placeOfThis(*Maker);
  if (llvm::any_of(Lambda->captures(), [](const LambdaCapture &C) {
        return C.getCaptureKind() == LCK_StarThis;
      }))
    return {In.This.Where, In.This.Kind, In.This.Origin, Object.Content,
            Object.Variable};
  if (In.IsOnDevice && !Maker->IsOnDevice)
    Object.ThisCapturer = Lambda;
  return Object;
}

Place Places::placeOfVariable(const VarDecl &Var, const CallFrame &In) {
  if (!Var.hasLocalStorage()) {
    const FunctionDecl *Owner = enclosingFunction(Var);
    if (Var.hasAttr<CUDADeviceAttr>() || Var.hasAttr<CUDASharedAttr>() ||
        Var.hasAttr<CUDAConstantAttr>() || Var.getType()->isReferenceType() ||
        (Owner && Owner == In.Function && In.IsOnDevice) ||
        isLibraryCode(Var) || Var.isUsableInConstantExpressions(P.context()) ||
        (Var.getType().isConstQualified() && !Var.getType()->isArrayType()))
      return {};
    return {Memory::Host, Storage::Global, Var.getLocation(), {}, &Var};
  }
  if (isLambdaCallOperator(In.Function) &&
      (Var.isInitCapture() || enclosingFunction(Var) != In.Function))
    return placeOfCapture(Var, In);

  Value Initial{Var.getInit(), &In};
  const bool IsKernel = In.Function && annotationOf(*In.Function).Kernel;
  const auto *Param = dyn_cast<ParmVarDecl>(&Var);
  if (Param) {
    const unsigned Index = Param->getFunctionScopeIndex();
    Initial = Index < In.Made.Args.size()
                  ? Value{In.Made.Args[Index], In.Caller}
                  : Value();
  }
  if (Var.getType()->isReferenceType()) {
    Place Referent =
        Initial ? placeOf(Initial)
                : Place{In.IsOnDevice ? Memory::Unknown : Memory::Unbound};
    if (Param && IsKernel)
      Referent.Reference = Param;
    if (!P.get<Assignments>().to(Var).empty())
      Referent.Content = {};
    return Referent;
  }
  Place Local = Param && IsKernel
                    ? Place{Memory::Copy}
                    : hostPlace(Storage::Stack, Var.getLocation(), In);
  Local.Content = contentOf(Var, Initial, In);
  Local.Variable = &Var;
  return Local;
}

Place Places::placeOfField(const Place &Object, const FieldDecl &Field) {
  Place Part = somewhereWithin(Object);
  if (!Field.getType()->isArithmeticType())
    Part.Content = contentOf(Object, Field);
  if (!Field.getType()->isReferenceType() || Object.Where == Memory::Host ||
      Object.ThisCapturer)
    return Part;
  Place Referent = placeOf(Part.Content);
  if (Object.Where == Memory::Copy)
    Referent.Reference = &Field;
  return Referent;
}

Place Places::placeOf(Value V) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!V || Nesting > MostNesting)
    return {};
  const CallFrame &In = *V.In;
  const Expr *E = V.E->IgnoreParens();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return placeOf({Full->getSubExpr(), &In});
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return placeOf({Default->getExpr(), &In});
  if (!E->isGLValue() || isa<MaterializeTemporaryExpr>(E)) {
    Place Temporary = hostPlace(Storage::Temporary, E->getExprLoc(), In);
    Temporary.Content = {E, &In};
    return Temporary;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return placeOf({Cast->getSubExpr(), &In});
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E)) {
    const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
    return Var && !Ref->isNonOdrUse() ? placeOfVariable(*Var, In) : Place();
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    const Value Base{Member->getBase(), &In};
    return Field
               ? placeOfField(
                     Member->isArrow() ? targetOf(Base) : placeOf(Base), *Field)
               : Place();
  }
  if (const auto *Index = dyn_cast<ArraySubscriptExpr>(E))
    return somewhereWithin(targetOf({Index->getBase(), &In}));
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Deref ? targetOf({Unary->getSubExpr(), &In})
                                          : Place();
  if (isa<StringLiteral>(E))
    return hostPlace(Storage::StringLiteral, E->getExprLoc(), In);
  if (const Expr *Moved = stripCopies(E); Moved != E)
    return placeOf({Moved, &In});
  const std::optional<Call> C = asCall(*E);
  return C ? resultOf(*C, In, /*IsReference=*/true) : Place();
}

Place Places::targetOf(Value V) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!V || Nesting > MostNesting)
    return {};
  const CallFrame &In = *V.In;
  const Expr *E = stripCopies(V.E);
  auto Through = [](Place Target) {
    Target.IsThroughPointer = true;
    return Target;
  };
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return targetOf({Default->getExpr(), &In});
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return targetOf({Cast->getSubExpr(), &In});
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->isTransparent())
    return targetOf({List->getInit(0), &In});
  if (E->getType()->isArrayType()) {
    const Place Array = somewhereWithin(placeOf({E, &In}));
    return In.IsOnDevice ? Array : Through(Array);
  }
  if (isa<CXXThisExpr>(E))
    return In.Function ? placeOfThis(In) : Place();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->getOpcode() == UO_AddrOf)
      return Through(placeOf({Unary->getSubExpr(), &In}));
    if (Unary->isIncrementDecrementOp())
      return somewhereWithin(targetOf({Unary->getSubExpr(), &In}));
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E);
      Binary && Binary->isAdditiveOp())
    return E->getType()->isPointerType()
               ? somewhereWithin(
                     targetOf({Binary->getLHS()->getType()->isPointerType()
                                   ? Binary->getLHS()
                                   : Binary->getRHS(),
                               &In}))
               : Place();
  if (E->isGLValue()) {
    const Place Pointer = placeOf({E, &In});
    if (!Pointer.Content)
      return {isa_and_nonnull<ParmVarDecl>(Pointer.Variable) && !In.IsOnDevice
                  ? Memory::Unbound
                  : Memory::Unknown};
    Place Target = targetOf(Pointer.Content);
    if (const auto *Member = dyn_cast<MemberExpr>(E); Member && In.IsOnDevice)
      Target.Holder = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return Target;
  }
  if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
    const FunctionDecl *Allocator = New->getOperatorNew();
    Place Made;
    if (Allocator && Allocator->isReservedGlobalPlacementOperator())
      Made = targetOf({New->getPlacementArg(0), &In});
    else if (Allocator && isLibraryCode(*Allocator->getMostRecentDecl()) &&
             !isa<CXXMethodDecl>(Allocator))
      Made = hostPlace(Storage::New, New->getBeginLoc(), In);
    Made.Content = {New->getInitializer(), &In};
    return Through(Made);
  }
  const std::optional<Call> C = asCall(*E);
  return C ? Through(resultOf(*C, In, /*IsReference=*/false)) : Place();
}

Place Places::resultOf(const Call &C, const CallFrame &In, bool IsReference) {
  const SourceLocation Loc = C.Site->getExprLoc();
  if (isListed(*C.Callee, P.options().DeviceAllocators))
    return {Memory::Managed, Storage::None, Loc};
  if (const Memory Where = allocatedBy(*C.Callee); Where != Memory::Unknown) {
    // A class may choose another memory for itself, as managed ones do.
    const auto Made = argumentsOf(classOf(C.Callee->getReturnType()));
    if (!Made.empty() && Made[0].getKind() == TemplateArgument::Type &&
        hasOperator(classOf(Made[0].getAsType()), OO_New))
      return {};
    return Where == Memory::Host ? hostPlace(Storage::Heap, Loc, In)
                                 : Place{Where, Storage::None, Loc};
  }
  const Expr *Operand = C.Object         ? C.Object
                        : C.Args.empty() ? nullptr
                                         : C.Args[0];
  const bool OwnsPointer = isa<CXXConstructorDecl>(C.Callee) &&
                           ownsHostState(classOf(C.Site->getType()));
  if (Operand && (keepsTarget(*C.Callee) || OwnsPointer))
    return somewhereWithin(targetOf({Operand, &In}));
  if (Operand && isLibraryCode(*C.Callee) && isElementAccessor(*C.Callee)) {
    const bool IsArrow = Operand->getType()->isPointerType();
    const QualType Type =
        IsArrow ? Operand->getType()->getPointeeType() : Operand->getType();
    const Memory Where = elementsOf(classOf(Type));
    if (Where == Memory::Copy)
      return somewhereWithin(IsArrow ? targetOf({Operand, &In})
                                     : placeOf({Operand, &In}));
    const VarDecl *Container = namedVariable(Operand);
    return {In.IsOnDevice ? Memory::Unknown : Where, Storage::Container,
            Container ? Container->getLocation() : Loc};
  }
  const Value Returned = returnedBy(C, In);
  return IsReference ? placeOf(Returned) : targetOf(Returned);
}

Value Places::returnedBy(const Call &C, const CallFrame &In) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (isLibraryCode(*C.Callee) || (Method && Method->isVirtual()))
    return {};
  SmallVector<const Expr *, 1> Returned;
  forEachStmt(*C.Callee, Lambdas::Skip, [&](const Stmt &S) {
    if (const auto *Return = dyn_cast<ReturnStmt>(&S))
      Returned.push_back(Return->getRetValue());
  });
  return Returned.size() == 1 ? Value{Returned[0], &enter(C, In)} : Value();
}

Value Places::sourceOf(Value V) {
  for (unsigned Steps = 0; V && Steps < MostNesting; ++Steps) {
    const Expr *E = stripCopies(V.E);
    const auto *Cast = dyn_cast<CastExpr>(E);
    const std::optional<Call> C = asCall(*E);
    const auto *Ref = dyn_cast<DeclRefExpr>(E);
    if (Cast)
      V.E = Cast->getSubExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
      V.E = Default->getExpr();
    else if (E->isGLValue() && !(Ref && isa<FunctionDecl>(Ref->getDecl())))
      V = placeOf({E, V.In}).Content;
    else if (C && !isa<CXXConstructExpr>(E) && !isLibraryCode(*C->Callee))
      V = returnedBy(*C, *V.In);
    else
      return {E, V.In};
  }
  return {};
}

} // namespace gpulambda
