// The standard library's ways to hold or start a callable.
#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "libraries/Handles.h"

namespace gpulambda {

const FunctionDecl *onlyOperatorOf(QualType Callable) {
  const CXXRecordDecl *Class = classOf(Callable);
  if (!Class || isLibraryCode(*Class))
    return nullptr;
  const auto Operators = callOperatorsOf(*Class);
  return Operators.size() == 1 && !isDeviceOnly(*Operators[0]) ? Operators[0]
                                                               : nullptr;
}

static QualType signatureOf(const CXXRecordDecl &Function) {
  return argumentsOf(&Function).front().getAsType();
}

/// A std::function is a virtual table, and a pointer to its callable.
void storeCallable(FunctionLowering &In, const CXXRecordDecl &Function,
                   Register Address, const Expr &Callable, Register Value) {
  const FunctionDecl *Operator = onlyOperatorOf(Callable.getType());
  const auto *Signature = signatureOf(Function)->getAs<FunctionProtoType>();
  const auto IsAlike = [&](QualType Given, const ParmVarDecl *Taken) {
    return In.Context.hasSameUnqualifiedType(Given, Taken->getType());
  };
  if (!Operator || !Signature ||
      !std::equal(Signature->param_type_begin(), Signature->param_type_end(),
                  Operator->param_begin(), Operator->param_end(), IsAlike)) {
    In.escape(In.argument(Callable, Value, {}));
    return In.forget(Address, 2 * sizeof(void *));
  }
  const Register Copy = In.allocate(MemorySpace::Unknown, None);
  In.assign(Copy, Callable.getType(), Value);
  In.storePointer(Address,
                  In.add(Op::Table, None, None,
                         In.Unit.tableFor(signatureOf(Function), *Operator)));
  In.storePointer(In.offset(Address, sizeof(void *)), Copy);
}

static Register callStored(FunctionLowering &In, const LoweredCall &C,
                           const CXXRecordDecl &Function) {
  SmallVector<flow::Argument> Given = {
      {In.loadPointer(In.offset(C.This, sizeof(void *))), None, 0, true}};
  for (auto [Arg, Value] : llvm::zip(C.Args, C.Values))
    Given.push_back(handOn(In, *Arg, Value));
  if (C.Result != None)
    Given.push_back({C.Result, None, In.sizeOf(C.Site->getType()), true});
  const SiteId Site = In.Unit.site(C.Site->getBeginLoc(), labelOf(C.Object));
  // That device code uses one at all is seen in the AST.
  return In.dispatch(In.Unit.keyOf(signatureOf(Function)),
                     In.loadPointer(C.This), Given, Site,
                     flow::UncertainOnDevice);
}

/// A thread is taken to run at once.
void startThread(FunctionLowering &In, const LoweredCall &C) {
  const size_t First = nameOf(C.Args[0]->getType()->getAsTagDecl()) == "launch";
  const Expr &Callable = *C.Args[First];
  const FunctionDecl *F = addressedFunction(stripCopies(&Callable));
  const size_t Skipped = First + 1 + isa_and_nonnull<CXXMethodDecl>(F);
  flow::Argument Object = handOn(In, Callable, C.Values[First]);
  F = F ? F : onlyOperatorOf(Callable.getType());
  const bool IsSeen = F && !isLibraryCode(*F) &&
                      !isAggregate(F->getReturnType()) &&
                      C.Args.size() == Skipped + F->getNumParams();
  bool IsAllGiven = IsSeen;
  if (IsSeen) {
    if (Skipped > First + 1)
      Object = {scalarOf(In, *C.Args[First + 1], C.Values[First + 1]), None, 0,
                true};
    SmallVector<flow::Argument> Given;
    for (auto [Index, Param] : llvm::enumerate(F->parameters())) {
      const Expr &Arg = *C.Args[Skipped + Index];
      Given.push_back(handOn(In, Arg, C.Values[Skipped + Index]));
      Given.back().Value =
          convert(In, Arg, Given.back().Value, Param->getType());
      Given.back().IsPointer = Param->getType()->isPointerType();
      IsAllGiven &=
          Given.back().Value != None || Param->getType()->isArithmeticType();
    }
    IsAllGiven &= Object.Value != None;
    In.invoke(Op::Call, *F, Object, Given,
              In.Unit.site(C.Site->getBeginLoc(), displayName(*F)));
  }
  // It may also run at any later time.
  for (auto [Arg, Value] : llvm::zip(C.Args, C.Values))
    In.escape(In.argument(*Arg, Value, {}),
              IsAllGiven ? flow::Deferred : flow::FactFlags());
}

/// It runs in no order with the rest, so only the points-to analysis gains.
static Register startPosixThread(FunctionLowering &In, const LoweredCall &C) {
  const flow::Argument Given = handOn(In, *C.Args[3], C.Values[3]);
  In.escape(Given, flow::Deferred);
  In.call(Op::Call, C.Values[2], Given, In.siteOfCall(C), flow::Deferred);
  In.act(Op::Unseen, None, None, int64_t(flow::UnseenReach::Given));
  In.act(Op::Wait, None);
  LoweredCall Rest = C;
  Rest.Values[3] = None;
  return In.callUnseen(Rest);
}

std::optional<Register> lowerCallableCall(FunctionLowering &In,
                                          const LoweredCall &C) {
  const auto *Class = dyn_cast<CXXRecordDecl>(C.Callee->getDeclContext());
  const bool IsConstructor = isa<CXXConstructorDecl>(C.Callee);
  if (!C.Args.empty() && ((IsConstructor && isThread(Class)) ||
                          isNamed(C.Callee, "std", "async"))) {
    startThread(In, C);
    return None;
  }
  if (nameOf(C.Callee) == "pthread_create" && C.Args.size() == 4)
    return startPosixThread(In, C);
  if (!isNamed(Class, "std", "function"))
    return std::nullopt;
  if (C.Callee->getOverloadedOperator() == OO_Call)
    return callStored(In, C, *Class);
  if (isa<CXXConversionDecl>(C.Callee))
    return In.isZero(In.isZero(In.loadPointer(C.This)));
  if (IsConstructor &&
      (C.Args.empty() || C.Args[0]->getType()->isNullPtrType())) {
    In.copy(C.This, In.constant(0), 2 * sizeof(void *));
    return C.This;
  }
  if (C.Args.size() != 1 ||
      (!IsConstructor && C.Callee->getOverloadedOperator() != OO_Equal))
    return std::nullopt;
  storeCallable(In, *Class, C.This, *C.Args[0], C.Values[0]);
  return C.This;
}

} // namespace gpulambda
