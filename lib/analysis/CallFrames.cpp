// The part of Places that knows the calls in which code runs.
#include "analysis/Places.h"
#include "ast/ExecutionSpace.h"
#include "ast/Types.h"

namespace gpulambda {

const CallFrame &Places::enter(const Call &C, const CallFrame &Caller) {
  Place This;
  if (C.Object)
    This = C.Object->getType()->isPointerType() ? targetOf({C.Object, &Caller})
                                                : placeOf({C.Object, &Caller});
  const FunctionDecl *Definition = C.Callee->getDefinition();
  return Frames.emplace_back(
      CallFrame{Definition ? Definition : C.Callee, &Caller, C, This,
                Caller.IsOnDevice || annotationOf(*C.Callee).Kernel});
}

const CallFrame &Places::enterCallable(const FunctionDecl &Operator,
                                       Value Object, const CallFrame &Caller) {
  Place Copy{Memory::Copy};
  Copy.Content = Object;
  if (const Expr *Given = stripCopies(Object.E); Given && Given->isGLValue()) {
    const Place Original = placeOf({Given, Object.In});
    Copy.Content = Original.Content;
    Copy.Variable = Original.Variable;
  }
  const FunctionDecl *Definition = Operator.getDefinition();
  return Frames.emplace_back(
      CallFrame{Definition ? Definition : &Operator, &Caller, {}, Copy, true});
}

const CallFrame &Places::unboundFrame(const FunctionDecl *F) {
  const CallFrame *&Known = UnboundFrames[F];
  if (!Known) {
    CallFrame Made{F};
    Made.IsOnDevice = F && isDeviceOnly(*F);
    // A class with its own operator new may live in managed memory.
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(F);
        Method && Method->isInstance() &&
        hasOperator(Method->getParent(), OO_New))
      Made.This = {};
    Known = &Frames.emplace_back(Made);
  }
  return *Known;
}

/// Whether \p F has a branch by which an argument may pick the side to run on,
/// as a flag or a mode does and a size does not.
bool Places::maySelectSide(const FunctionDecl &F) {
  const auto [Entry, IsNew] = SelectsSide.try_emplace(&F);
  bool &Selects = Entry->second;
  if (!IsNew)
    return Selects;
  forEachStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    const auto *If = dyn_cast<IfStmt>(&S);
    const auto *Test =
        If && If->getCond()
            ? dyn_cast<BinaryOperator>(If->getCond()->IgnoreParenImpCasts())
            : nullptr;
    const bool IsOnSize =
        Test && Test->isComparisonOp() && !If->getElse() &&
        isa<IntegerLiteral>(Test->getRHS()->IgnoreParenImpCasts());
    const bool IsOnStatus =
        Test &&
        nameOf(Test->getLHS()->IgnoreImpCasts()->getType()->getAsTagDecl()) ==
            "cudaError";
    Selects |= isa<SwitchStmt>(S) ||
               (If && !If->isConstexpr() && !IsOnSize && !IsOnStatus);
  });
  return Selects;
}

Place Places::placeOfConstructed(const CXXConstructExpr &Construct,
                                 const CallFrame &In) {
  if (Construct.getConstructionKind() != CXXConstructionKind::Complete)
    return In.This;
  const VarDecl *Var = P.variableInitialisedBy(Construct);
  if (In.IsOnDevice || !Var || !Var->hasLocalStorage() || Var->isInitCapture())
    return {};
  return {Memory::Host, Storage::Stack, Var->getLocation()};
}

SmallVector<const CallFrame *> Places::framesOf(const CallSite &Site,
                                                unsigned Depth) {
  constexpr unsigned MostDepth = 5;
  constexpr size_t MostFrames = 16;
  SmallVector<const CallFrame *> Found;
  if (Site.Caller && Depth < MostDepth)
    for (const CallSite *Outer : P.callsOf(*Site.Caller)) {
      if (Found.size() >= MostFrames)
        break;
      if (Outer->Caller && isDeviceOnly(*Outer->Caller))
        continue;
      Call Made = *Outer;
      if (maySelectSide(*Site.Caller))
        for (const Expr *&Arg : Made.Args)
          if (Arg->getType()->isPointerType())
            Arg = nullptr;
      for (const CallFrame *Caller : framesOf(*Outer, Depth + 1)) {
        CallFrame Inner = enter(Made, *Caller);
        if (const auto *Construct = dyn_cast<CXXConstructExpr>(Made.Site))
          Inner.This = placeOfConstructed(*Construct, *Caller);
        Found.push_back(&Frames.emplace_back(std::move(Inner)));
      }
    }
  if (Found.empty())
    Found.push_back(&unboundFrame(Site.Caller));
  Found.truncate(std::min(Found.size(), MostFrames));
  return Found;
}

} // namespace gpulambda
