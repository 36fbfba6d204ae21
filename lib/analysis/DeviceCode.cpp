#include "analysis/DeviceCode.h"
#include "analysis/CaptureWrites.h"
#include "analysis/Overloads.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "ast/Layout.h"
#include "ast/MacroAnnotations.h"
#include "libraries/Algorithms.h"
#include "libraries/Handles.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

bool isHostState(QualType Type, const Program &P) {
  return ownsHostState(classOf(Type), P);
}

bool isDeviceVariableType(QualType Type, const Program &P) {
  return listing(&Description::DeviceVariableTypes,
                 Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl(),
                 P.descriptions());
}

static bool involvesHostState(const Expr &Site, const Program &P) {
  return containsStmt(&Site, Lambdas::Skip, [&](const Stmt &S) {
    return isa<DeclRefExpr, MemberExpr>(S) &&
           isHostState(cast<Expr>(S).getType(), P);
  });
}

/// Whether the full expression \p Whole, which \p User evaluates outside any
/// statement, is the default of a member or of a parameter.
static bool isDefaultValue(const Stmt &Whole, const FunctionDecl &User) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&User);
  return !Constructor ||
         llvm::none_of(Constructor->inits(), [&](const CXXCtorInitializer *I) {
           return I->isWritten() && I->getInit() == &Whole;
         });
}

/// Whether \p E is evaluated as it is compiled, which nvcc allows.
static bool isFolded(const Expr &E, const FunctionDecl &User,
                     const Program &P) {
  for (const Stmt *S = &E; isa_and_nonnull<Expr>(S); S = P.parentOf(*S)) {
    if (!P.parentOf(*S) && isDefaultValue(*S, User) && !E.isValueDependent() &&
        E.isEvaluatable(P.context()))
      return true;
    const VarDecl *Var = P.variableInitialisedBy(*cast<Expr>(S));
    if (isa<ConstantExpr>(S) ||
        (Var && (Var->isConstexpr() ||
                 Var->isUsableInConstantExpressions(P.context()))))
      return true;
  }
  return false;
}

/// A copy may be elided.
static bool isCopy(const FunctionDecl &F) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F);
  return Constructor && Constructor->isCopyOrMoveConstructor();
}

static bool needsAnnotations(const Launch *L) {
  return !L || L->NeedsAnnotations;
}

DeviceCode::DeviceCode(const Program &P) : P(P) {
  for (const Launch &L : P.get<Launches>().all())
    walkLaunch(L);
  // A kernel or a __device__ lambda is device code whatever launches it.
  From = nullptr;
  for (const FunctionDecl *F : P.functions())
    if (!F->isDependentContext() && isDeviceOnly(*F) && !Seen[false].count(F) &&
        (annotationOf(*F).Kernel ||
         (isLambdaCallOperator(F) &&
          isExtendedLambda(*cast<CXXMethodDecl>(F)->getParent()))))
      walk(*F);
  for (const Decl *Global : P.globals())
    if (const auto *Var = dyn_cast<VarDecl>(Global); Var && livesOnDevice(*Var))
      checkInitialiser(*Var);
}

bool DeviceCode::mayBeHostOnly(const Stmt &S, const FunctionDecl &F) const {
  return P.conditionals().mayBeHostOnly(S, F) ||
         (MacroAnnotations::activeIn(P.context()) &&
          isLeftOutOnDevice(S.getBeginLoc(), P));
}

bool DeviceCode::isHostOnly(const FunctionDecl &F) const {
  return needsAnnotations(From) &&
         !isCallableOnDevice(F, P.dialect().HasRelaxedConstexpr) &&
         !P.conditionals().mayDifferOnDevice(F);
}

void DeviceCode::addHostCall(const Expr &Site, const FunctionDecl *In,
                             const FunctionDecl &Callee) {
  // As where only the host pass has "using std::min".
  const auto *Call = dyn_cast<CallExpr>(&Site);
  const auto *Name =
      Call ? dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts())
           : nullptr;
  if ((In && mayBeHostOnly(Site, *In)) ||
      (Name && P.conditionals().mayDifferOnDevice(*Name->getFoundDecl())))
    return;
  Called.insert(Callee.getCanonicalDecl());
  DeviceSite Shown{&Site, In, From};
  // A library that calls the project's function is not at fault.
  while (Shown.In && isInSystemHeader(*Shown.In) && !isInSystemHeader(Callee)) {
    const CallGraph::Edge Way = Seen[needsAnnotations(From)].lookup(Shown.In);
    if (Way.Caller || !From)
      Shown = {Way.Site ? Way.Site : &Site, Way.Caller, From};
    else
      Shown = {P.get<Launches>().ownSiteOf(*From).Site, nullptr, From};
  }
  HostCalls.push_back({Shown, &Callee});
}

void DeviceCode::walkLaunch(const Launch &L) {
  From = &L;
  if (annotationOf(*L.Callee).Kernel && !isLibraryCode(*L.Callee) &&
      L.Callee->hasBody() && !L.Callee->isInvalidDecl()) {
    const size_t Before = Functions.size();
    walk(*L.Callee);
    // What an error dropped may have called the arguments.
    if (llvm::none_of(
            llvm::drop_begin(Functions, Before),
            [](const DeviceSite &F) { return F.In->isInvalidDecl(); }))
      return;
  }
  for (const Expr *Arg : L.Args)
    walkArgument(*Arg);
  for (const FunctionDecl *Kernel : L.Kernels)
    if (isLibraryCode(*Kernel))
      walk(*Kernel, L.Site);
}

/// An argument of a library: a callable, or an iterator that holds some.
void DeviceCode::walkArgument(const Expr &Arg) {
  const VarDecl *Var = namedVariable(&Arg);
  const FunctionDecl *F = addressedFunction(stripCopies(
      Var && Var->getType().isConstQualified() ? Var->getInit() : &Arg));
  if (F && !annotationOf(*F).Kernel && From->Through)
    return FunctionArguments.push_back({{&Arg, nullptr, From}, F});
  forEachPart(Arg.getType(), 0, [&](QualType Part, int64_t) {
    const CXXRecordDecl *Class = Part->getAsCXXRecordDecl();
    if (isNamed(Class, "std", "function"))
      ErasedArguments.push_back({{&Arg, nullptr, From}, Class});
    else if (Class && !isLibraryCode(*Class))
      walkCallable(*Class, Arg);
    return Class && mayHoldIterators(*Class);
  });
}

void DeviceCode::walkCallable(const CXXRecordDecl &Class, const Expr &Object) {
  if (!From->Carried.contains(&Class) || isElementType(*From, Class))
    return;
  // clang takes that one, whether or not the other fits better.
  const bool HasDeviceOperator =
      llvm::any_of(callOperatorsOf(Class),
                   [&](const FunctionDecl *F) { return !isHostOnly(*F); });
  for (const FunctionDecl *Member : membersRunBy(*From, Class))
    if (!isHostOnly(*Member) || Class.isLambda())
      walk(*Member);
    else if (Member->getOverloadedOperator() != OO_Call ||
             (!HasDeviceOperator &&
              !(From->FollowsNvccRules && obstacleToNaming(Class))))
      addHostCall(Object, nullptr, *Member);
}

void DeviceCode::walk(const FunctionDecl &F, const Expr *Site) {
  CallGraph::Reached &Entered = Seen[needsAnnotations(From)];
  const size_t Before = Entered.size();
  P.get<CallGraph>().walk(
      {nullptr, Site, &F}, Entered, [&](const CallGraph::Edge &Way) {
        return isLibraryCode(*Way.Caller) ? followsFromLibrary(Way)
                                          : follows(Way);
      });
  for (const auto &[Function, Way] : llvm::drop_begin(Entered, Before))
    if (!isLibraryCode(*Function)) {
      Functions.push_back({nullptr, Function, From});
      findRefusedCalls(*Function);
    }
}

bool DeviceCode::follows(const CallGraph::Edge &Way) {
  // clang adds the last to a launch.
  if (Way.Is == CallGraph::Kind::Address || annotationOf(*Way.Callee).Kernel ||
      declaresSameEntity(Way.Callee, P.context().getcudaConfigureCallDecl()))
    return false;
  const FunctionDecl *Callee = Way.Callee;
  if (Way.Is == CallGraph::Kind::Call)
    if (const FunctionDecl *Exact = exactOverload(*asCall(*Way.Site));
        Exact && isHostOnly(*Exact))
      Callee = Exact;
  const bool IsLibrary = isLibraryCode(*Callee);
  if ((IsLibrary || !isLambdaCallOperator(Callee)) && isHostOnly(*Callee)) {
    if (Way.Is == CallGraph::Kind::Call && !isCopy(*Callee) &&
        !involvesHostState(*Way.Site, P) &&
        !isFolded(*Way.Site, *Way.Caller, P))
      addHostCall(*Way.Site, Way.Caller, *Callee);
    return false;
  }
  const bool HasCode =
      IsLibrary
          ? Callee->isTemplateInstantiation() && P.context().getLangOpts().CUDA
          : Callee->isInvalidDecl() ||
                (Callee->hasBody() && !Callee->isDefaulted());
  return HasCode && (Way.Is == CallGraph::Kind::Lambda ||
                     !mayBeHostOnly(*Way.Site, *Way.Caller));
}

/// What a library calls of its own accord: operators of the elements, or
/// members of an allocator. Callables are walked from their arguments.
bool DeviceCode::followsFromLibrary(const CallGraph::Edge &Way) {
  const FunctionDecl &Callee = *Way.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Way.Is != CallGraph::Kind::Call || isCopy(Callee) ||
      (Method && Method->isVirtual()) || annotationOf(Callee).Kernel)
    return false;
  if (isLibraryCode(Callee))
    return Callee.isTemplateInstantiation() &&
           isCallableOnDevice(Callee, P.dialect().HasRelaxedConstexpr);
  if (Method && obstacleToNaming(*Method->getParent()))
    return false;
  // Asked last, because it reads the headers' text.
  const CallGraph::Reached &Entered = Seen[needsAnnotations(From)];
  CallGraph::Edge Entry = Way;
  for (; Entry.Caller && isLibraryCode(*Entry.Caller);
       Entry = Entered.lookup(Entry.Caller))
    if (P.conditionals().mayBeHostOnly(*Entry.Site, writtenForm(*Entry.Caller)))
      return false;
  if (!isHostOnly(Callee))
    return Callee.getOverloadedOperator() != OO_Call;
  if (!Called.contains(Callee.getCanonicalDecl()))
    addHostCall(*Entry.Site, Entry.Caller, Callee);
  return false;
}

/// The calls that clang refused, or that it could not instantiate.
void DeviceCode::findRefusedCalls(const FunctionDecl &F) {
  const auto IsHostOnly = [&](const FunctionDecl *Callee) {
    return isHostOnly(*Callee);
  };
  const auto Visit = [&](const Stmt &S) {
    const auto *Recovery = dyn_cast<RecoveryExpr>(&S);
    if (!Recovery && !(F.isInvalidDecl() && isa<Expr>(S)))
      return;
    // An operator that clang has not resolved may be a built-in one.
    if (isa<CXXOperatorCallExpr>(S) && !asCall(S))
      return;
    const Expr &Site = cast<Expr>(S);
    if (std::optional<LooseCall> C = asLooseCall(S)) {
      keepExactOverload(*C, F);
      if (!involvesHostState(Site, P) && !isInUndecidedBranch(S, P) &&
          llvm::all_of(C->Candidates, IsHostOnly) &&
          llvm::any_of(C->Candidates, [&](const FunctionDecl *Callee) {
            return mayAccept(*Callee, C->Args);
          }))
        addHostCall(Site, &F, *C->Candidates[0]);
      return;
    }
    // For a refused call of an object the operands are all that is left.
    const CXXRecordDecl *Class =
        Recovery && !Recovery->subExpressions().empty()
            ? classOf(Recovery->subExpressions()[0]->getType())
            : nullptr;
    if (!Class || Class->isLambda() || writtenOperand(Site, P.context()) ||
        isHostState(Recovery->subExpressions()[0]->getType(), P))
      return;
    if (const auto Operators = callOperatorsOf(*Class);
        Operators.size() == 1 && IsHostOnly(Operators[0]))
      addHostCall(Site, &F, *Operators[0]);
  };
  forEachEvaluatedStmt(F.isInvalidDecl() ? writtenForm(F) : F, Lambdas::Skip,
                       Visit);
}

/// A variable on the device cannot hold the address of a host function.
void DeviceCode::checkInitialiser(const VarDecl &Var) {
  forEachEvaluatedStmt(Var.getInit(), Lambdas::Skip, [&](const Stmt &S) {
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const auto *F = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
    if (F && !isLibraryCode(*F) && !F->isConstexpr() && isHostOnly(*F))
      addHostCall(*Name, nullptr, *F);
  });
}

SmallVector<CallGraph::Edge> DeviceCode::routeTo(const DeviceSite &Use) const {
  SmallVector<CallGraph::Edge> Route;
  for (const FunctionDecl *F = Use.In; F; F = Route.back().Caller)
    Route.push_back(Seen[needsAnnotations(Use.From)].lookup(F));
  llvm::erase_if(Route, [](const CallGraph::Edge &Way) {
    return isLibraryCode(*Way.Callee);
  });
  return Route;
}

} // namespace gpulambda
