// Walks from each launch through the code that it runs on the device.
#include "analysis/DeviceUses.h"
#include "analysis/LibraryCalls.h"
#include "analysis/UseJudge.h"
#include "ast/ExecutionSpace.h"
#include "libraries/Libraries.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {
namespace {

class Walker {
public:
  Walker(const Program &P, std::vector<DeviceUse> &Found)
      : P(P), Values(P.get<Places>()), Judge(P, Found) {}

  void walkLaunch(const Launch &L) {
    start(&L);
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
      Judge.checkRanges(L, *Host);
      for (const FunctionDecl *Kernel : L.Kernels)
        walkLibrary(*Kernel, *L.Site, *Host);
    }
  }

  /// A copy on the device needs no kernel, and still cannot read the host.
  void checkPolicy(const CallSite &Site) {
    if (!thrustPolicyOf(Site) || !Thrust.IsLaunch(Site, P) ||
        (Site.Caller && isDeviceOnly(*Site.Caller)))
      return;
    start(nullptr);
    for (const CallFrame *Host : Values.framesOf(Site))
      Judge.checkRanges(Site, *Host);
  }

  /// Device code whatever launches it: a kernel, or a __device__ lambda.
  void walkAlone(const FunctionDecl &F) {
    if (Walked.contains(&F))
      return;
    start(nullptr);
    Budget = FramesPerLaunch;
    walk(
        Values.enterCallable(F, {}, Values.unboundFrame(enclosingFunction(F))));
  }

  /// A variable on the device cannot hold the address of a host function.
  void checkInitialiser(const VarDecl &Var) {
    start(nullptr);
    forEachEvaluatedStmt(Var.getInit(), Lambdas::Skip, [&](const Stmt &S) {
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      const auto *F = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
      if (F && !isLibraryCode(*F) && !F->isConstexpr() && Judge.isHostOnly(*F))
        Judge.add(UseKind::HostCall, *Name, Values.unboundFrame(nullptr),
                  F->getLocation(), {}, F);
    });
  }

private:
  static constexpr unsigned FramesPerLaunch = 256;

  void start(const Launch *L) {
    From = L;
    Judge.setLaunch(L);
  }

  /// An argument of a library: a callable, or an iterator made from some.
  void walkArgument(Value Arg, unsigned Depth) {
    const CXXRecordDecl *Class = classOf(Arg.E->getType());
    const Value Source = Values.sourceOf(Arg);
    if (const FunctionDecl *F = addressedFunction(Source.E);
        F && !annotationOf(*F).Kernel && From->Through)
      return Judge.add(UseKind::FunctionPointer, *Arg.E, *Arg.In,
                       Arg.E->getExprLoc(), {}, F);
    if (!Class || Depth > 4)
      return;
    if (ownsHostState(Class) && nameOf(Class) == "function")
      return Judge.add(UseKind::HostObject, *Arg.E, *Arg.In,
                       Arg.E->getExprLoc(), {}, Class);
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
    const bool HasDeviceOperator =
        llvm::any_of(Operators, [&](const FunctionDecl *F) {
          return !Judge.isHostOnly(*F);
        });
    for (const FunctionDecl *Operator : Operators)
      if (!Judge.isHostOnly(*Operator) || Class.isLambda())
        walk(Values.enterCallable(*Operator, Object, *Object.In));
      else if (!HasDeviceOperator && !obstacleToNaming(Class))
        Judge.add(UseKind::HostCall, *Object.E, *Object.In,
                  Operator->getLocation(), {}, Operator);
    if (From->Through && From->Through->RunsMember)
      for (const CXXMethodDecl *Member : Class.methods())
        if (From->Through->RunsMember(*From, *Member))
          walkMember(*Member, Object);
  }

  void walkMember(const CXXMethodDecl &Member, Value Object) {
    if (Judge.isHostOnly(Member))
      Judge.add(UseKind::HostCall, *Object.E, *Object.In, Member.getLocation(),
                {}, &Member);
    else
      walk(Values.enterCallable(Member, Object, *Object.In));
  }

  /// What a library calls of its own accord: operators of the elements, or
  /// members of an allocator. Callables are walked from their arguments.
  void walkLibrary(const FunctionDecl &F, const Expr &Site,
                   const CallFrame &In) {
    if (!isLibraryCode(F) || !P.context().getLangOpts().CUDA)
      return;
    for (const FunctionDecl *Callee : P.get<LibraryCalls>().reachedBy(F)) {
      const auto *Class = dyn_cast<CXXRecordDecl>(Callee->getDeclContext());
      if (Class && obstacleToNaming(*Class))
        continue;
      if (!Judge.isHostOnly(*Callee)) {
        if (Callee->getOverloadedOperator() != OO_Call &&
            !Walked.contains(Callee->getDefinition()))
          walk(Values.enterCallable(*Callee, {}, In));
      } else if (!Judge.hasHostCall(*Callee)) {
        Judge.add(UseKind::HostCall, Site, In, Callee->getLocation(), {},
                  Callee);
      }
    }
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
                             Judge.visitUnresolved(*E, In);
                           else if (E)
                             visit(*E, In);
                         });
  }

  void visit(const Expr &E, const CallFrame &In) {
    const auto *Lambda = dyn_cast<LambdaExpr>(&E);
    if (const std::optional<Call> C = asCall(E)) {
      if (Judge.visitCall(*C, In))
        walk(Values.enter(*C, In));
      else if (!Judge.isHostOnly(*C->Callee) && !Judge.mayBeHostOnly(E, In))
        walkLibrary(*C->Callee, E, In);
    } else if (!Lambda) {
      Judge.visit(E, In);
    } else if (!P.variableInitialisedBy(E)) {
      // Such as the body of a nested parallel loop, which a library calls.
      for (const FunctionDecl *Operator :
           callOperatorsOf(*Lambda->getLambdaClass()))
        walk(Values.enterCallable(*Operator, {Lambda, &In}, In));
    }
  }

  const Program &P;
  Places &Values;
  UseJudge Judge;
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
  for (const Decl *Global : P.globals())
    if (const auto *Var = dyn_cast<VarDecl>(Global); Var && livesOnDevice(*Var))
      Device.checkInitialiser(*Var);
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
