#include "model/DeviceUses.h"
#include "libraries/Library.h"
#include "model/CaptureWrites.h"
#include "model/Instances.h"
#include "model/Passes.h"
#include "model/Spaces.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/MapVector.h"
#include <set>

namespace gpulambda {
namespace {

/// The virtual method that \p C looks up in its object's table, if it does.
const CXXMethodDecl *dispatchedMethod(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method || !Method->isVirtual() || !C.Object ||
      Method->getDevirtualizedMethod(C.Object, /*IsAppleKext=*/false))
    return nullptr;
  const auto *Member =
      dyn_cast<MemberExpr>(cast<CallExpr>(C.Site)->getCallee()->IgnoreParens());
  return Member && Member->hasQualifier() ? nullptr : Method;
}

const FunctionDecl *addressedFunction(const Expr *E) {
  if (const auto *Address = dyn_cast_or_null<UnaryOperator>(E))
    E = Address->getSubExpr()->IgnoreParens();
  const auto *Ref = dyn_cast_or_null<DeclRefExpr>(E);
  return Ref ? dyn_cast<FunctionDecl>(Ref->getDecl()) : nullptr;
}

/// Walks the project's device code from each launch, call by call.
class Walker {
public:
  Walker(const Program &P, std::vector<DeviceUse> &Found)
      : P(P), Values(P.get<Places>()), Guards(P.get<Passes>()), Found(Found) {}

  void walkLaunch(const Launch &L) {
    From = &L;
    for (const CallFrame *Host : Values.framesOf(L)) {
      Budget = FramesPerLaunch;
      const bool IsOwnKernel =
          annotationOf(*L.Callee).Kernel && !isLibraryCode(*L.Callee);
      if (IsOwnKernel && L.Callee->hasBody() && !L.Callee->isInvalidDecl()) {
        walk(Values.enter(L, *Host));
        if (!ReachedDroppedBody)
          continue;
      }
      ReachedDroppedBody = false;
      for (const Expr *Arg : L.Args)
        walkArgument({Arg, Host}, /*Depth=*/0);
      checkRanges(L, *Host);
    }
  }

  /// A copy on the device needs no kernel, and still cannot read the host.
  void checkPolicy(const CallSite &Site) {
    if (!hasThrustPolicy(Site) || !Thrust.IsLaunch(Site, P) ||
        (Site.Caller && isDeviceOnly(*Site.Caller)))
      return;
    From = nullptr;
    for (const CallFrame *Host : Values.framesOf(Site))
      checkRanges(Site, *Host);
  }

  /// Device code whatever launches it: a kernel, or a __device__ lambda.
  void walkAlone(const FunctionDecl &F) {
    if (Walked.contains(&F))
      return;
    From = nullptr;
    Budget = FramesPerLaunch;
    walk(
        Values.enterCallable(F, {}, Values.unboundFrame(enclosingFunction(F))));
  }

private:
  static constexpr unsigned FramesPerLaunch = 256;

  void add(UseKind Kind, const Expr &Site, const CallFrame &In,
           SourceLocation Key, const Place &What = {},
           const NamedDecl *Subject = nullptr) {
    if ((!In.IsOnDevice || !Guards.mayBeHostOnly(Site, *In.Function)) &&
        Seen.insert({Kind, Key, Site.getExprLoc()}).second)
      Found.push_back({Kind, &Site, What, Subject, Key, &In, From});
  }

  bool isHostOnly(const FunctionDecl &F) {
    return (!From || From->followsNvccRules()) &&
           !isCallableOnDevice(F, P.hasRelaxedConstexpr()) &&
           !Guards.mayDifferOnDevice(F);
  }

  /// An argument of a library: a callable, or an iterator made from some.
  void walkArgument(Value Arg, unsigned Depth) {
    const CXXRecordDecl *Class = classOf(Arg.E->getType());
    const Value Source = Values.sourceOf(Arg);
    if (const FunctionDecl *F = addressedFunction(Source.E);
        F && !annotationOf(*F).Kernel && From->Through)
      return add(UseKind::FunctionPointer, *Arg.E, *Arg.In, Arg.E->getExprLoc(),
                 {}, F);
    if (!Class || Depth > 4)
      return;
    if (ownsHostState(Class) && nameOf(Class) == "function")
      return add(UseKind::HostObject, *Arg.E, *Arg.In, Arg.E->getExprLoc(), {},
                 Class);
    if (!isLibraryCode(*Class))
      return walkCallable(*Class, Arg);
    if (const std::optional<Call> Maker =
            Source ? asCall(*Source.E) : std::nullopt)
      for (const Expr *Part : Maker->Args)
        walkArgument({Part, Source.In}, Depth + 1);
  }

  /// Whether \p Class is what a range of the launch holds, as in a sum of
  /// matrices, which have call operators too.
  bool isElementType(const CXXRecordDecl &Class) const {
    return llvm::any_of(From->Args, [&](const Expr *Arg) {
      const QualType Type = Arg->getType();
      return classOf(Type->isPointerType()
                         ? Type->getPointeeType()
                         : memberType(classOf(Type), "value_type")) == &Class;
    });
  }

  void walkCallable(const CXXRecordDecl &Class, Value Object) {
    if (!From->Carried.contains(&Class) || isElementType(Class))
      return;
    const auto Operators = callOperatorsOf(Class);
    const bool HasDeviceOperator = llvm::any_of(
        Operators, [&](const FunctionDecl *F) { return !isHostOnly(*F); });
    for (const FunctionDecl *Operator : Operators)
      if (!isHostOnly(*Operator) || Class.isLambda())
        walk(Values.enterCallable(*Operator, Object, *Object.In));
      else if (!HasDeviceOperator && !obstacleToNaming(Class))
        add(UseKind::HostCall, *Object.E, *Object.In, Operator->getLocation(),
            {}, Operator);
  }

  void checkRanges(const Call &L, const CallFrame &Host) {
    for (auto [Arg, Param] : llvm::zip(L.Args, L.Callee->parameters())) {
      if (!isDeviceRange(L, *Param))
        continue;
      const Place Target = Values.targetOf({Arg, &Host});
      if (isHostMemory(Target))
        add(UseKind::HostRange, *Arg, Host, Target.Origin, Target, L.Callee);
    }
  }

  bool isHostMemory(const Place &What) {
    return What.Where == Memory::Host && !P.options().PageableMemory &&
           !Values.mayBeRegistered(What);
  }

  void walk(const CallFrame &In) {
    const FunctionDecl &F = *In.Function;
    for (const CallFrame *Outer = In.Caller; Outer; Outer = Outer->Caller)
      if (Outer->Function == &F && Outer->IsOnDevice)
        return;
    if (!Budget)
      return;
    --Budget;
    Walked.insert(&F);
    ReachedDroppedBody |= F.isInvalidDecl();
    forEachEvaluatedStmt(F.isInvalidDecl() ? writtenForm(F) : F, Lambdas::Skip,
                         [&](const Stmt &S) {
                           const auto *E = dyn_cast<Expr>(&S);
                           if (E && F.isInvalidDecl())
                             visitUnresolved(*E, In);
                           else if (E)
                             visit(*E, In);
                         });
  }

  void visit(const Expr &E, const CallFrame &In) {
    if (const auto *Cast = dyn_cast<CastExpr>(&E)) {
      if (Cast->getCastKind() == CK_LValueToRValue)
        access(*Cast->getSubExpr(), In);
    } else if (const std::optional<Call> C = asCall(E)) {
      visitCall(*C, In);
    } else if (const Expr *Target = writtenOperand(E, P.context())) {
      access(*Target, In);
    } else if (const auto *Indirect = dyn_cast<CallExpr>(&E)) {
      visitIndirectCall(*Indirect, In);
    } else if (const auto *Recovery = dyn_cast<RecoveryExpr>(&E)) {
      visitUnresolved(E, In);
      for (const Expr *Operand : Recovery->subExpressions())
        access(*Operand, In);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&E)) {
      // Such as the body of a nested parallel loop, which a library calls.
      if (!P.variableInitialisedBy(E))
        for (const FunctionDecl *Operator :
             callOperatorsOf(*Lambda->getLambdaClass()))
          walk(Values.enterCallable(*Operator, {Lambda, &In}, In));
    } else if (isa<DeclRefExpr, MemberExpr>(E)) {
      visitName(E, In);
    }
  }

  bool isHostState(QualType Type) const {
    const CXXRecordDecl *Class = classOf(Type);
    return Class && (ownsHostState(Class) ||
                     isListed(*Class, P.options().HostOnlyTypes));
  }

  bool involvesHostState(const Expr &Site) const {
    bool Involves = false;
    forEachStmt(&Site, Lambdas::Skip, [&](const Stmt &S) {
      Involves |= isa<DeclRefExpr, MemberExpr>(S) &&
                  isHostState(cast<Expr>(S).getType());
    });
    return Involves;
  }

  void visitName(const Expr &E, const CallFrame &In) {
    if (!isHostState(E.getType()) || isa_and_nonnull<LambdaExpr>(P.parentOf(E)))
      return;
    const Place What = Values.placeOf({&E, &In});
    if (!classify(What, E, In))
      add(UseKind::HostObject, E, In,
          E.getReferencedDeclOfCallee()
              ? E.getReferencedDeclOfCallee()->getLocation()
              : E.getExprLoc(),
          What, classOf(E.getType()));
  }

  /// A call that clang refused, or that it could not instantiate.
  void visitUnresolved(const Expr &E, const CallFrame &In) {
    const std::optional<LooseCall> C = asLooseCall(E);
    if (C && !involvesHostState(E) && !isInUndecidedBranch(E, P) &&
        llvm::all_of(C->Candidates,
                     [&](const FunctionDecl *F) { return isHostOnly(*F); }))
      add(UseKind::HostCall, E, In, C->Candidates[0]->getLocation(), {},
          C->Candidates[0]);
    // For a refused call of an object the operands are all that is left.
    const auto *Recovery = dyn_cast<RecoveryExpr>(&E);
    const CXXRecordDecl *Class =
        !C && Recovery && !Recovery->subExpressions().empty()
            ? classOf(Recovery->subExpressions()[0]->getType())
            : nullptr;
    if (Class && !isHostState(Recovery->subExpressions()[0]->getType()) &&
        !writtenOperand(E, P.context()))
      if (const auto Operators = callOperatorsOf(*Class);
          Operators.size() == 1 && isHostOnly(*Operators[0]) &&
          !Class->isLambda())
        add(UseKind::HostCall, E, In, Operators[0]->getLocation(), {},
            Operators[0]);
  }

  void visitIndirectCall(const CallExpr &C, const CallFrame &In) {
    const Value Source = Values.sourceOf({C.getCallee(), &In});
    const FunctionDecl *F = addressedFunction(Source.E);
    if (F && !Source.In->IsOnDevice)
      add(isa<MemberExpr>(stripCopies(C.getCallee()))
              ? UseKind::ErasedCallable
              : UseKind::FunctionPointer,
          C, In, Source.E->getExprLoc(),
          {Memory::Host, "", Source.E->getExprLoc()}, F);
  }

  void visitCall(const Call &C, const CallFrame &In) {
    const FunctionDecl &Callee = *C.Callee;
    // clang adds this call to a launch.
    if (&Callee == P.context().getcudaConfigureCallDecl())
      return;
    const bool IsOpaque =
        isLibraryCode(Callee) || !Callee.hasBody() || Callee.isDefaulted();
    const bool IsPointer = C.Object && C.Object->getType()->isPointerType();
    if (C.Object && (IsOpaque || dispatchedMethod(C))) {
      const Value Object{C.Object, &In};
      const Place What =
          IsPointer ? Values.targetOf(Object) : Values.placeOf(Object);
      if (classify(What, *C.Object->IgnoreParenImpCasts(), In))
        return;
      if (dispatchedMethod(C) && isBuiltOnHost(What))
        return add(UseKind::HostVTable, *C.Site, In, What.Origin, What,
                   &Callee);
    }
    if ((IsOpaque && stripCopies(C.Site) == C.Site) || Callee.isDefaulted())
      for (const Expr *Arg : C.Args) {
        if (Arg->getType()->isPointerType() && dereferencesArguments(Callee))
          classify(Values.targetOf({Arg, &In}), *Arg, In);
        else if (Arg->isGLValue() &&
                 (Callee.isDefaulted() || Arg->getType()->isArithmeticType()))
          access(*Arg, In);
      }

    const bool IsPlainLambda =
        isLambdaCallOperator(&Callee) && !isLibraryCode(Callee);
    if (!IsPlainLambda && isHostOnly(Callee)) {
      const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee);
      if (!involvesHostState(*C.Site) && !isFolded(*C.Site) &&
          !(Constructor && Constructor->isCopyOrMoveConstructor()))
        add(UseKind::HostCall, *C.Site, In,
            isLibraryCode(Callee) ? C.Site->getExprLoc() : Callee.getLocation(),
            {}, &Callee);
    } else if (!isLibraryCode(Callee) &&
               (!IsOpaque || Callee.isInvalidDecl()) && !dispatchedMethod(C) &&
               !annotationOf(Callee).Kernel &&
               !Guards.mayBeHostOnly(*C.Site, *In.Function)) {
      walk(Values.enter(C, In));
    }
  }

  /// Whether \p E is evaluated as it is compiled, which nvcc allows.
  bool isFolded(const Expr &E) const {
    for (const Stmt *S = &E; isa_and_nonnull<Expr>(S); S = P.parentOf(*S)) {
      const VarDecl *Var = P.variableInitialisedBy(*cast<Expr>(S));
      if (isa<ConstantExpr>(S) ||
          (Var && (Var->isConstexpr() ||
                   Var->isUsableInConstantExpressions(P.context()))))
        return true;
    }
    return false;
  }

  /// Whether the host made the object in \p What, or copied its bytes there.
  bool isBuiltOnHost(const Place &What) {
    if (What.Where != Memory::Device && What.Where != Memory::Shared)
      return false;
    if (What.Content)
      return !What.Content.In->IsOnDevice;
    return llvm::any_of(P.calls(), [&](const CallSite &Copy) {
      if (!nameOf(Copy.Callee).starts_with("cudaMemcpy") ||
          Copy.Args.size() < 4)
        return false;
      const CallFrame &In = Values.unboundFrame(Copy.Caller);
      const CXXRecordDecl *Source = classOf(
          Copy.Args[1]->IgnoreParenCasts()->getType()->getPointeeType());
      return Source && Source->hasDefinition() && Source->isPolymorphic() &&
             Values.targetOf({Copy.Args[1], &In}).Where == Memory::Host &&
             Values.targetOf({Copy.Args[0], &In}).Origin == What.Origin;
    });
  }

  void access(const Expr &E, const CallFrame &In) {
    if (E.isGLValue())
      classify(Values.placeOf({&E, &In}), E, In);
  }

  /// Records an access to \p What, if that is the host's.
  bool classify(const Place &What, const Expr &Site, const CallFrame &In) {
    if (What.ThisCapturer &&
        (isHostMemory(What) ||
         (What.Where == Memory::Unbound && !P.options().PageableMemory)))
      add(UseKind::ThisPointer, Site, In, What.ThisCapturer->getBeginLoc(),
          What);
    else if (What.Where == Memory::Host && What.Kind == "a global variable" &&
             !What.IsThroughPointer && !What.Reference)
      add(UseKind::HostGlobal, Site, In, What.Origin, What);
    else if (!isHostMemory(What))
      return false;
    else if (What.Reference)
      add(UseKind::Reference, Site, In, What.Reference->getLocation(), What);
    else if (What.IsThroughPointer)
      add(isDeepCopied(What.Holder) ? UseKind::HostObject
                                    : UseKind::HostPointer,
          Site, In, What.Origin, What,
          What.Holder ? What.Holder->getParent() : nullptr);
    return true;
  }

  static bool isDeepCopied(const FieldDecl *Holder) {
    const auto *Owner =
        Holder ? dyn_cast<CXXRecordDecl>(Holder->getParent()) : nullptr;
    return Owner && Owner->hasUserDeclaredCopyConstructor() &&
           Owner->hasNonTrivialDestructor();
  }

  const Program &P;
  Places &Values;
  Passes &Guards;
  std::vector<DeviceUse> &Found;
  std::set<std::tuple<UseKind, SourceLocation, SourceLocation>> Seen;
  llvm::DenseSet<const FunctionDecl *> Walked;
  const Launch *From = nullptr;
  unsigned Budget = 0;
  bool ReachedDroppedBody = false;
};

} // namespace

DeviceUses::DeviceUses(const Program &P) {
  Walker Device(P, All);
  for (const Launch &L : P.get<Launches>().all())
    Device.walkLaunch(L);
  for (const CallSite &Site : P.calls())
    Device.checkPolicy(Site);
  for (const FunctionDecl *F : P.functions())
    if (!F->isDependentContext() && isDeviceOnly(*F) &&
        (annotationOf(*F).Kernel ||
         (isLambdaCallOperator(F) &&
          isExtendedLambda(*cast<CXXMethodDecl>(F)->getParent()))))
      Device.walkAlone(*F);
}

std::vector<SmallVector<const DeviceUse *, 2>>
DeviceUses::mistakes(ArrayRef<UseKind> Kinds) const {
  llvm::MapVector<SourceLocation, SmallVector<const DeviceUse *, 2>> ByKey;
  for (const DeviceUse &Use : All)
    if (llvm::is_contained(Kinds, Use.Kind))
      ByKey[Use.Key].push_back(&Use);
  auto Groups = llvm::make_second_range(ByKey);
  return {Groups.begin(), Groups.end()};
}

} // namespace gpulambda
