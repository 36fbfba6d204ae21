#include "analysis/UseJudge.h"
#include "analysis/CaptureWrites.h"
#include "analysis/RuntimeCalls.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "ast/MacroAnnotations.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

/// The virtual method that \p C looks up in its object's table, if it does.
static const CXXMethodDecl *dispatchedMethod(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method || !Method->isVirtual() || !C.Object ||
      Method->getDevirtualizedMethod(C.Object, /*IsAppleKext=*/false))
    return nullptr;
  const auto *Member =
      dyn_cast<MemberExpr>(cast<CallExpr>(C.Site)->getCallee()->IgnoreParens());
  return Member && Member->hasQualifier() ? nullptr : Method;
}

/// In device code clang passes over a host function, also for an overload that
/// needs conversions. nvcc takes the one that fits exactly, and refuses it.
static const FunctionDecl *exactOverload(const Call &C) {
  const ASTContext &Context = C.Callee->getASTContext();
  const auto Fits = [&](const FunctionDecl &F) {
    return std::equal(C.Args.begin(), C.Args.end(), F.param_begin(),
                      F.param_end(),
                      [&](const Expr *Arg, const ParmVarDecl *Param) {
                        return Context.hasSameUnqualifiedType(
                            Arg->IgnoreImpCasts()->getType(), Param->getType());
                      });
  };
  const auto IsConverted = [](const Expr *Arg) {
    return Arg->getType()->isArithmeticType() &&
           Arg->IgnoreImpCasts()->getType()->isArithmeticType() &&
           Arg->getType()->getCanonicalTypeUnqualified() !=
               Arg->IgnoreImpCasts()->getType()->getCanonicalTypeUnqualified();
  };
  if (!Context.getLangOpts().CUDA || isa<CXXMethodDecl>(C.Callee) ||
      C.Callee->getPrimaryTemplate() || isLibraryCode(*C.Callee) ||
      llvm::none_of(C.Args, IsConverted))
    return nullptr;
  for (const NamedDecl *D :
       C.Callee->getDeclContext()->getRedeclContext()->lookup(
           C.Callee->getDeclName()))
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && !isLibraryCode(*F) && Fits(*F) &&
        Context.getSourceManager().isBeforeInTranslationUnit(
            F->getFirstDecl()->getLocation(), C.Site->getExprLoc()))
      return F;
  return nullptr;
}

/// Narrows a refused call to the one overload that takes the very types which
/// its arguments have in \p Instance, if there is one.
static void keepExactOverload(LooseCall &C, const FunctionDecl &Instance) {
  const auto Fits = [&](const FunctionDecl *F) {
    return !F->isTemplated() && !isa<CXXMethodDecl>(F) &&
           std::equal(
               C.Args.begin(), C.Args.end(), F->param_begin(), F->param_end(),
               [&](const Expr *Arg, const ParmVarDecl *Param) {
                 const QualType Type = typeIn(*Arg, &Instance);
                 return !Type.isNull() &&
                        F->getASTContext().hasSameUnqualifiedType(
                            Type, Param->getType().getNonReferenceType());
               });
  };
  if (llvm::count_if(C.Candidates, Fits) == 1 &&
      llvm::none_of(C.Candidates,
                    [](const FunctionDecl *F) { return isLibraryCode(*F); }))
    C.Candidates = {*llvm::find_if(C.Candidates, Fits)};
}

static bool isDeepCopied(const FieldDecl *Holder) {
  const auto *Owner =
      Holder ? dyn_cast<CXXRecordDecl>(Holder->getParent()) : nullptr;
  return Owner && Owner->hasUserDeclaredCopyConstructor() &&
         Owner->hasNonTrivialDestructor();
}

void UseJudge::add(UseKind Kind, const Expr &Site, const CallFrame &In,
                   SourceLocation Key, const Place &What,
                   const NamedDecl *Subject) {
  if ((!In.IsOnDevice || !mayBeHostOnly(Site, In)) &&
      Seen.insert({Kind, Key, Site.getExprLoc()}).second)
    Found.push_back({Kind, &Site, What, Subject, Key, &In, From});
}

bool UseJudge::hasHostCall(const FunctionDecl &F) const {
  const auto First = Seen.lower_bound({UseKind::HostCall, F.getLocation(), {}});
  return First != Seen.end() && std::get<0>(*First) == UseKind::HostCall &&
         std::get<1>(*First) == F.getLocation();
}

bool UseJudge::mayBeHostOnly(const Expr &E, const CallFrame &In) {
  return Guards.mayBeHostOnly(E, *In.Function) ||
         (MacroAnnotations::activeIn(P.context()) &&
          isLeftOutOnDevice(E.getBeginLoc(), P));
}

bool UseJudge::isHostOnly(const FunctionDecl &F) {
  return (!From || From->followsNvccRules()) &&
         !isCallableOnDevice(F, P.hasRelaxedConstexpr()) &&
         !Guards.mayDifferOnDevice(F);
}

void UseJudge::checkRanges(const Call &L, const CallFrame &Host) {
  for (auto [Arg, Param] : llvm::zip(L.Args, L.Callee->parameters())) {
    if (!isDeviceRange(L, *Param))
      continue;
    const Place Target = Values.targetOf({Arg, &Host});
    if (isHostMemory(Target))
      add(UseKind::HostRange, *Arg, Host, Target.Origin, Target, L.Callee);
  }
}

bool UseJudge::isHostMemory(const Place &What) {
  return What.Where == Memory::Host && !P.options().PageableMemory &&
         !P.get<RuntimeCalls>().mayBeRegistered(What);
}

void UseJudge::visit(const Expr &E, const CallFrame &In) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E)) {
    if (Cast->getCastKind() == CK_LValueToRValue)
      access(*Cast->getSubExpr(), In);
  } else if (const Expr *Target = writtenOperand(E, P.context())) {
    access(*Target, In);
  } else if (const auto *Indirect = dyn_cast<CallExpr>(&E)) {
    visitIndirectCall(*Indirect, In);
  } else if (const auto *Recovery = dyn_cast<RecoveryExpr>(&E)) {
    visitUnresolved(E, In);
    for (const Expr *Operand : Recovery->subExpressions())
      access(*Operand, In);
  } else if (isa<DeclRefExpr, MemberExpr>(E)) {
    visitName(E, In);
  }
}

bool UseJudge::isHostState(QualType Type) const {
  const CXXRecordDecl *Class = classOf(Type);
  return Class &&
         (ownsHostState(Class) || isListed(*Class, P.options().HostOnlyTypes));
}

bool UseJudge::involvesHostState(const Expr &Site) const {
  bool Involves = false;
  forEachStmt(&Site, Lambdas::Skip, [&](const Stmt &S) {
    Involves |=
        isa<DeclRefExpr, MemberExpr>(S) && isHostState(cast<Expr>(S).getType());
  });
  return Involves;
}

void UseJudge::visitName(const Expr &E, const CallFrame &In) {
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

void UseJudge::visitUnresolved(const Expr &E, const CallFrame &In) {
  std::optional<LooseCall> C = asLooseCall(E);
  if (C)
    keepExactOverload(*C, *In.Function);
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

void UseJudge::visitIndirectCall(const CallExpr &C, const CallFrame &In) {
  const Value Source = Values.sourceOf({C.getCallee(), &In});
  const FunctionDecl *F = addressedFunction(Source.E);
  if (F && !Source.In->IsOnDevice)
    add(isa<MemberExpr>(stripCopies(C.getCallee())) ? UseKind::ErasedCallable
                                                    : UseKind::FunctionPointer,
        C, In, Source.E->getExprLoc(),
        {Memory::Host, Storage::None, Source.E->getExprLoc()}, F);
}

bool UseJudge::visitCall(const Call &C, const CallFrame &In) {
  const FunctionDecl *Exact = exactOverload(C);
  const FunctionDecl &Callee = Exact && isHostOnly(*Exact) ? *Exact : *C.Callee;
  // clang adds this call to a launch.
  if (&Callee == P.context().getcudaConfigureCallDecl())
    return false;
  const bool IsOpaque =
      isLibraryCode(Callee) || !Callee.hasBody() || Callee.isDefaulted();
  const bool IsPointer = C.Object && C.Object->getType()->isPointerType();
  if (C.Object && (IsOpaque || dispatchedMethod(C))) {
    const Value Object{C.Object, &In};
    const Place What =
        IsPointer ? Values.targetOf(Object) : Values.placeOf(Object);
    if (classify(What, *C.Object->IgnoreParenImpCasts(), In))
      return false;
    if (dispatchedMethod(C) && isBuiltOnHost(What)) {
      add(UseKind::HostVTable, *C.Site, In, What.Origin, What, &Callee);
      return false;
    }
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
    return false;
  }
  return !isLibraryCode(Callee) && (!IsOpaque || Callee.isInvalidDecl()) &&
         !dispatchedMethod(C) && !annotationOf(Callee).Kernel &&
         !mayBeHostOnly(*C.Site, In);
}

bool UseJudge::isFolded(const Expr &E) const {
  for (const Stmt *S = &E; isa_and_nonnull<Expr>(S); S = P.parentOf(*S)) {
    const VarDecl *Var = P.variableInitialisedBy(*cast<Expr>(S));
    if (isa<ConstantExpr>(S) ||
        (Var && (Var->isConstexpr() ||
                 Var->isUsableInConstantExpressions(P.context()))))
      return true;
  }
  return false;
}

bool UseJudge::isBuiltOnHost(const Place &What) {
  if (What.Where != Memory::Device && What.Where != Memory::Managed)
    return false;
  return What.Content ? !What.Content.In->IsOnDevice
                      : P.get<RuntimeCalls>().getsHostVTable(What);
}

void UseJudge::access(const Expr &E, const CallFrame &In) {
  if (E.isGLValue())
    classify(Values.placeOf({&E, &In}), E, In);
}

bool UseJudge::classify(const Place &What, const Expr &Site,
                        const CallFrame &In) {
  if (What.ThisCapturer &&
      (isHostMemory(What) ||
       (What.Where == Memory::Unbound && !P.options().PageableMemory)))
    add(UseKind::ThisPointer, Site, In, What.ThisCapturer->getBeginLoc(), What);
  else if (What.Where == Memory::Host && What.Kind == Storage::Global &&
           !What.IsThroughPointer && !What.Reference)
    add(UseKind::HostGlobal, Site, In, What.Origin, What);
  else if (!isHostMemory(What))
    return false;
  else if (What.Reference)
    add(UseKind::Reference, Site, In, What.Reference->getLocation(), What);
  else if (What.IsThroughPointer)
    add(isDeepCopied(What.Holder) ? UseKind::HostObject : UseKind::HostPointer,
        Site, In, What.Origin, What,
        What.Holder ? What.Holder->getParent() : nullptr);
  return true;
}

} // namespace gpulambda
