// Lowers calls: those of the project as calls, those of libraries by a model.
#include "analysis/MemoryCalls.h"
#include "analysis/OperandReads.h"
#include "analysis/OverwrittenLocals.h"
#include "analysis/UnusedUploads.h"
#include "analysis/lowering/FunctionLowering.h"
#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

/// The type of what \p Pointer leads to, if that is one whole object.
static QualType objectBehind(const Expr &Pointer) {
  const Expr *Bare = Pointer.IgnoreParenCasts();
  if (const Expr *Object = addressedBy(Pointer);
      isa_and_nonnull<DeclRefExpr, MemberExpr>(Object))
    return Object->getType();
  if (isa<CXXThisExpr>(Bare))
    return Bare->getType()->getPointeeType();
  return Bare->getType()->isArrayType() ? Bare->getType() : QualType();
}

/// The type of all that a callee may reach through \p E, which is of a
/// polymorphic class. Null unless it names the object.
static QualType wholeObjectOf(const Expr &E) {
  const DeclaratorDecl *Named = namedObject(E.IgnoreParenImpCasts());
  const CXXRecordDecl *Class =
      Named ? Named->getType()->getAsCXXRecordDecl() : nullptr;
  if (!Class || !E.isLValue())
    return {};
  // The rest of a stream has none of the project's pointers.
  return isLibraryCode(*Class) ? E.getType() : Named->getType();
}

/// How much of an array a library may write through \p Arg, as "&array[i]". An
/// unknown index, and any of a number, already stands for every element.
static uint32_t reachOfElement(const Expr &Arg, const FunctionLowering &In) {
  const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(addressedBy(Arg));
  const QualType Array =
      Element ? Element->getBase()->IgnoreParenImpCasts()->getType()
              : QualType();
  if (Array.isNull() || !Array->isConstantArrayType())
    return 0;
  const int64_t Unit = In.sizeOf(Element->getType());
  const std::optional<int64_t> Index =
      constantValueOf(*Element->getIdx(), In.Context);
  return Index && !Element->getType()->isArithmeticType()
             ? std::max<int64_t>(In.sizeOf(Array) - *Index * Unit, 0)
             : Unit;
}

flow::Argument FunctionLowering::argument(const Expr &E, Register Value,
                                          QualType Parameter) {
  flow::Argument Made{Value};
  const bool IsObject = E.isGLValue() || isAggregate(E.getType());
  if (!IsObject && !E.getType()->isObjectPointerType())
    return Made;
  Made.IsPointer = !IsObject;
  const QualType Target =
      IsObject ? E.getType() : E.getType()->getPointeeType();
  const QualType Whole = IsObject ? Target : objectBehind(E);
  const CXXRecordDecl *Class = Whole.isNull() ? nullptr : classOf(Whole);
  const bool MayBeLarger =
      Class && Class->hasDefinition() && Class->isPolymorphic();
  Made.Extent = sizeOf(MayBeLarger ? wholeObjectOf(E) : Whole);
  const QualType Seen =
      Parameter.isNull() || Parameter->getPointeeType().isNull()
          ? Target
          : Parameter->getPointeeType();
  Made.IsReadOnly =
      Seen.isConstQualified() || (IsObject && !E.isGLValue() &&
                                  !(Class && Class->hasDefinition() &&
                                    Class->hasNonTrivialMoveConstructor()));
  const bool HasPointers = MayBeLarger || hasPart(Target, isAddress);
  Made.IsAddress =
      HasPointers || (!Made.IsReadOnly && hasPart(Target, isTracked));
  return Made;
}

SiteId FunctionLowering::siteOfCall(const Call &C) {
  const Annotation Marked = annotationOf(*C.Callee);
  const bool IsLambda = isLambdaCallOperator(C.Callee);
  return Unit.site(C.Site->getBeginLoc(),
                   IsLambda ? labelOf(C.Object) : displayName(*C.Callee),
                   Marked.Host && Marked.Device && !IsLambda
                       ? Role::BothSidesCall
                       : Role::Plain);
}

/// The site of an argument, if memory can be handed on through it.
static SiteId siteOfArgument(const Expr &E, FunctionLowering &In) {
  if (E.isPRValue() && E.getType()->isArithmeticType())
    return None;
  const auto *Param =
      dyn_cast_or_null<ParmVarDecl>(namedVariable(sourceOf(&E)));
  return In.Unit.site(stripCopies(&E)->getBeginLoc(), labelOf(&E),
                      Param && Param->getDeclContext() == In.owner()
                          ? Role::OwnParameter
                          : Role::Plain);
}

void FunctionLowering::invoke(Op Kind, const FunctionDecl &F,
                              flow::Argument Object,
                              ArrayRef<flow::Argument> Given, SiteId Site,
                              flow::FactFlags Flags) {
  SmallVector<flow::Argument> All;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && !Method->isStatic())
    All.push_back(Object);
  append_range(All, Given);
  discard(call(Kind, function(F, {}), All, Site, Flags));
}

/// A pointer to what is never defined is a library's handle, such as a stream.
static bool isOpaque(QualType Type) {
  const QualType Target = Type->getPointeeType();
  return !Target.isNull() && Target->isRecordType() &&
         Target->isIncompleteType() &&
         !listing(&Description::OpaqueMemory, Target->getAsTagDecl());
}

static bool leadsToData(QualType Type) {
  const QualType Target = Type->getPointeeType();
  return isAddress(Type) && !Target->isFunctionType() && !isOpaque(Type) &&
         !(Target->isCharType() && Target.isConstQualified());
}

/// The call operator of the lambda that \p Pointer is converted from, if it is.
static const FunctionDecl *lambdaBehind(const Expr &Pointer) {
  const auto *Conversion =
      dyn_cast<CXXMemberCallExpr>(Pointer.IgnoreParenCasts());
  const CXXRecordDecl *Closure =
      Conversion ? Conversion->getRecordDecl() : nullptr;
  return Closure && Closure->isLambda() && !Closure->isGenericLambda()
             ? Closure->getLambdaCallOperator()
             : nullptr;
}

Register FunctionLowering::callUnseen(const LoweredCall &C) {
  const auto NoteWrite = [&](const Expr &Operand, const flow::Argument &Given) {
    const QualType Target =
        Given.IsPointer
            ? withoutVoidCasts(&Operand)->getType()->getPointeeType()
            : Operand.getType();
    if (!Given.IsReadOnly && Given.Value != None &&
        (Given.IsPointer || Operand.isGLValue()) &&
        (Operand.getType()->isVoidPointerType() || !hasPart(Target, isAddress)))
      access(Given.Value);
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (C.Object && Method && !Method->isStatic()) {
    flow::Argument Object = argument(*C.Object, C.This, {});
    Object.IsReadOnly = Method->isConst();
    escape(Object);
    NoteWrite(*C.Object, Object);
  }
  for (auto [Index, Arg] : llvm::enumerate(C.Args)) {
    if (Arg->isPRValue() && isOpaque(Arg->getType()) &&
        isLibraryCode(*Arg->getType()->getPointeeType()->getAsRecordDecl())) {
      discard(C.Values[Index]);
      continue;
    }
    if (Arg->isPRValue() && Arg->getType()->isFunctionPointerType()) {
      const FunctionDecl *Lambda = lambdaBehind(*Arg);
      escape({Lambda ? function(*Lambda, {}) : C.Values[Index], None, 0,
              /*IsAddress=*/true, /*IsReadOnly=*/true});
      continue;
    }
    flow::Argument Given =
        argument(*Arg, C.Values[Index],
                 Index < C.Callee->getNumParams()
                     ? C.Callee->getParamDecl(Index)->getType()
                     : QualType());
    if (!Given.Extent)
      Given.Extent = reachOfElement(*Arg, *this);
    escape(Given);
    // Such a number is a result, and not a flag that may have stayed as it was.
    if (const Expr *Result = addressedBy(*Arg);
        Result && !Given.IsReadOnly && Given.IsAddress && namedObject(Result) &&
        Result->getType()->isIntegralOrEnumerationType())
      store(Given.Value, Result->getType(), None);
    NoteWrite(*Arg, Given);
  }
  if (C.Result != None)
    assign(C.Result, C.Site->getType(), None);
  return None;
}

void FunctionLowering::lendBuffers(const LoweredCall &C) {
  // A variadic function, or one of C++, may only print or look up the address.
  if (C.Callee->isVariadic() ||
      !(C.Callee->isExternC() || isDeviceOnly(*C.Callee)))
    return;
  for (auto [Arg, Value] : llvm::zip(C.Args, C.Values))
    if (Value != None && !isOwn(Value) && Arg->isPRValue() &&
        leadsToData(Arg->getType())) {
      use(Value,
          Unit.site(Arg->getBeginLoc(), labelOf(Arg), Role::Plain,
                    siteOfCall(C)),
          flow::OnEitherSide);
    }
}

void FunctionLowering::runUnseen(const LoweredCall &C,
                                 ArrayRef<const Expr *> Except) {
  const auto ReachesData = [&](const Expr &Operand, Register Value) {
    QualType Type = withoutVoidCasts(&Operand)->getType();
    if (isa<CXXDefaultArgExpr>(Operand) ||
        llvm::is_contained(Except, &Operand) ||
        nameOf(classOf(Type)) == "basic_string")
      return false;
    if (Type->isPointerType() && Value != None && isOwn(Value))
      Type = Type->getPointeeType();
    else if (Operand.isLValue() && Value != None && isInElement(Value) &&
             !isOwn(Value))
      return true;
    return hasPart(Type, leadsToData);
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  bool Reaches = C.Object && Method && !Method->isConst() &&
                 ReachesData(*C.Object, C.This);
  bool IsOfNumbers = !Reaches;
  for (auto [Arg, Value] : llvm::zip(C.Args, C.Values)) {
    if (!ReachesData(*Arg, Value))
      continue;
    Reaches = true;
    const QualType Target = Arg->getType()->getPointeeType();
    if (Target.isNull() || Arg->isGLValue() || Target->isIncompleteType() ||
        hasPart(Target, isAddress) || Target->isCharType())
      IsOfNumbers = false;
    else if (!Target.isConstQualified())
      access(Value, flow::OnEitherSide | flow::Writes);
  }
  if (Reaches)
    act(Op::Unseen, None, None, int64_t(flow::UnseenReach::Given),
        IsOfNumbers ? flow::Numbers : flow::FactFlags());
}

std::optional<Register> FunctionLowering::lowerTrivial(const LoweredCall &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method || !Method->isTrivial())
    return std::nullopt;
  // The copy of an empty class touches no memory.
  if (C.Args.size() == 1 && !Method->getParent()->isEmpty()) {
    const VarDecl *Copy =
        C.Object ? namedVariable(C.Object) : P.variableInitialisedBy(*C.Site);
    const bool IsIgnored = Copy && Owner && isDeviceOnly(*Owner) &&
                           P.get<OverwrittenLocals>().has(*Copy, *Owner);
    touch(C.Values[0], *C.Args[0], IsIgnored ? flow::FactFlags() : flow::Reads);
    if (C.Object)
      touch(C.This, *C.Object, flow::Writes);
    assign(C.This, C.Args[0]->getType(), C.Values[0]);
  }
  return C.This;
}

Register FunctionLowering::lowerCall(const Call &Written, Register Into) {
  LoweredCall C{Written};
  if (const std::optional<Register> Element = lowerViewIndexing(*this, Written))
    return *Element;
  if (C.Object)
    C.This = lower(C.Object);
  for (const Expr *Arg : C.Args)
    C.Values.push_back(lower(Arg));
  C.Result = Into;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(C.Site)) {
    const QualType Type = Construct->getType();
    if (Construct->requiresZeroInitialization())
      assign(Into, Type, constant(0));
    C.This = Type->isArrayType()
                 ? element(Into, Context.getBaseElementType(Type))
                 : Into;
    if (Construct->isElidable()) {
      assign(Into, Type, C.Values[0]);
      llvm::erase_if(Temporaries, [&](const Temporary &T) {
        return T.Address == C.Values[0];
      });
      return Into;
    }
  }
  if (const std::optional<Register> Done = lowerTrivial(C))
    return *Done;
  Unit.addWriter(C);
  // C may call a function of which it knows no parameters.
  if (C.Callee->getNumParams() < C.Args.size() && !C.Callee->hasPrototype()) {
    runUnseen(C);
    return callUnseen(C);
  }
  const std::optional<Register> Modelled = lowerByModel(*this, C);
  const Register Value = Modelled ? *Modelled : callProject(C);
  endArguments(C, Modelled.has_value());
  return Value;
}

/// The callers are not told of what a function does to a member, which matters
/// where its object is an element of a buffer.
void FunctionLowering::lendElements(const LoweredCall &C,
                                    ArrayRef<flow::Argument> Given) {
  const auto IsElement = [&](const Expr &E, Register Address) {
    return E.isLValue() && Address != None && isInElement(Address) &&
           !RunsOnDevice;
  };
  const auto Read = [&](const Expr &E, Register Address,
                        std::optional<size_t> Position) {
    if (holdsOnlyNumbers(E.getType(), Context) &&
        readsOperand(*C.Callee, Position))
      touch(Address, E, flow::Reads);
  };
  if (C.Object && C.Callee->isCXXInstanceMember() && Given.front().IsReadOnly &&
      IsElement(*C.Object, C.This))
    Read(*C.Object, C.This, std::nullopt);
  const auto Arguments = Given.take_back(
      std::min<size_t>(C.Args.size(), C.Callee->getNumParams()));
  for (auto [Position, Lent] : llvm::enumerate(Arguments)) {
    const Expr &Arg = *C.Args[Position];
    if (!IsElement(Arg, C.Values[Position]))
      continue;
    if (Lent.IsReadOnly)
      Read(Arg, C.Values[Position], Position);
    else if (Arg.getType()->isRecordType())
      access(C.Values[Position]);
  }
}

Register FunctionLowering::callProject(const LoweredCall &C) {
  SmallVector<flow::Argument> Given;
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  const bool IsConstructor = isa<CXXConstructorDecl>(C.Callee);
  if (IsConstructor) {
    Given.push_back({C.This, None, sizeOf(C.Site->getType()), true});
  } else if (C.Object && !Method->isStatic()) {
    Given.push_back(argument(*C.Object, C.This, {}));
    Given.back().IsReadOnly = Method->isConst();
    Given.back().Site = siteOfArgument(*C.Object, *this);
  }
  for (auto [Arg, Value, Param] :
       llvm::zip(C.Args, C.Values, C.Callee->parameters())) {
    Given.push_back(argument(*Arg, Value, Param->getType()));
    Given.back().Site = siteOfArgument(*Arg, *this);
    Given.back().IsStatus = isRuntimeStatus(Arg->getType());
    if (Param->getType()->isRealFloatingType())
      Given.back().Value = truthOfFloat(*Arg);
    if (Given.back().IsPointer && isa<CUDAKernelCallExpr>(C.Site))
      assumeSize(*Arg, Value);
    if (const Expr *Source =
            isa<CUDAKernelCallExpr>(C.Site) && Owner && Given.back().IsPointer
                ? unusedUploadOf(*Arg, *Owner, P)
                : nullptr)
      Given.back().Value = typed(
          Value, MemorySpace::Host,
          Unit.site(Source->getBeginLoc(), labelOf(Source), Role::Upload));
  }
  lendElements(C, Given);
  // What a function does with "..." is not followed.
  for (auto [Arg, Value] : llvm::drop_begin(
           llvm::zip(C.Args, C.Values),
           std::min<size_t>(C.Callee->getNumParams(), C.Args.size())))
    escape(argument(*Arg, Value, {}));
  if (C.Result != None && !IsConstructor)
    Given.push_back({C.Result, None, sizeOf(C.Site->getType()), true});

  const SiteId Site = siteOfCall(C);
  const flow::FactFlags Flags =
      (C.Site->getBeginLoc().isMacroID() ? doubtsAbout(*C.Site) : 0) |
      doubtsAboutBackEnd(*this, *C.Site, C.Callee);
  if (annotationOf(*C.Callee).Kernel) {
    configureLaunch(*this, *C.Site, displayName(*C.Callee), Flags);
    return call(Op::Launch, function(*C.Callee, {}), Given, Site, Flags);
  }
  const CXXMethodDecl *Virtual = dispatchedMethod(C);
  if (!Virtual) {
    const CXXMethodDecl *Final =
        Method && C.Object && Method->isVirtual() && !namesItsClass(C)
            ? Method->getDevirtualizedMethod(C.Object, /*IsAppleKext=*/false)
            : Method;
    if (Final != Method) {
      const std::optional<int64_t> Within =
          offsetOfBase(*Final->getParent(), *Method->getParent());
      Given[0].Value = Within ? offset(C.This, -*Within) : None;
    }
    return call(Op::Call, function(Final ? *Final : *C.Callee, {}), Given, Site,
                Flags);
  }
  C.Object->getType()->isPointerType() ? touchThrough(C.This, *C.Object)
                                       : touch(C.This, *C.Object);
  const Register Table =
      loadPointer(C.This, Unit.site(C.Site->getExprLoc(), labelOf(C.Object),
                                    Role::VirtualTable));
  return dispatch(Unit.keyOf(*Virtual), Table, Given, Site, Flags);
}

Register FunctionLowering::lowerIndirectCall(const CallExpr &C, Register Into) {
  const Expr &Callee = *C.getCallee();
  if (!Callee.getType()->isFunctionPointerType())
    return lowerUnknown(C, Into);
  const Register Code = lower(&Callee);
  SmallVector<flow::Argument> Given;
  for (const Expr *Arg : C.arguments()) {
    Given.push_back(argument(*Arg, lower(Arg), {}));
    Given.back().Site = siteOfArgument(*Arg, *this);
  }
  if (Into != None)
    Given.push_back({Into, None, sizeOf(C.getType()), true});
  configureLaunch(*this, C, labelOf(&Callee));
  return call(isa<CUDAKernelCallExpr>(C) ? Op::Launch : Op::Call, Code, Given,
              Unit.site(C.getBeginLoc(), labelOf(&Callee)));
}

flow::Argument handOn(FunctionLowering &In, const Expr &E, Register Value) {
  flow::Argument Made = In.argument(E, Value, {});
  Made.Site = siteOfArgument(E, In);
  return Made;
}

} // namespace gpulambda
