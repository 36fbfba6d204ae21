#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "libraries/Runtime.h"

namespace gpulambda {

/// The runtime's calls are taken to succeed: what a program does when they fail
/// is no path that it is meant to take.
static Register success(FunctionLowering &In, const LoweredCall &C) {
  const TagDecl *Result = C.Site->getType()->getAsTagDecl();
  return nameOf(Result).starts_with("cudaError") ? In.constant(0) : None;
}

static Register lowerAllocation(FunctionLowering &In, const LoweredCall &C,
                                const RuntimeFunction &Known) {
  // A pool may be of any kind of memory.
  const bool IsFromPool = llvm::any_of(C.Args, [](const Expr *Arg) {
    return nameOf(Arg->getType()->getPointeeCXXRecordDecl()).contains("Pool");
  });
  const Register Memory =
      In.allocate(IsFromPool ? MemorySpace::Unknown : Known.Space,
                  In.Unit.site(C.Site->getExprLoc(),
                               C.Callee->getNameAsString(), Role::Allocation));
  if (Known.Does == Effect::Returns) {
    In.Unit.place(Known.Space == MemorySpace::Host
                      ? QualType()
                      : C.Site->getType()->getPointeeType());
    return givePointer(In, C, Memory);
  }
  In.callUnseen(C);
  In.storePointer(C.Values[0], Memory);
  if (const QualType Pointer = C.Args[0]->getType()->getPointeeType();
      !Pointer.isNull())
    In.Unit.place(Pointer->getPointeeType());
  return In.constant(0);
}

/// What the argument \p Index points to, or names as a symbol.
static flow::Argument targetOf(FunctionLowering &In, const LoweredCall &C,
                               unsigned Index, bool IsSymbol) {
  const Expr &Arg = *C.Args[Index];
  flow::Argument Target = In.argument(Arg, C.Values[Index], {});
  if (Arg.isGLValue() && !IsSymbol)
    Target = {scalarOf(In, Arg, Target.Value)};
  return Target;
}

static Register lowerCopy(FunctionLowering &In, const LoweredCall &C) {
  const StringRef Name = nameOf(C.Callee);
  const bool ToSymbol = Name.contains("ToSymbol");
  const bool FromSymbol = Name.contains("FromSymbol");
  flow::Argument To = targetOf(In, C, 0, ToSymbol);
  flow::Argument From = targetOf(In, C, 1, FromSymbol);
  if (ToSymbol || FromSymbol) {
    Register &Symbol = ToSymbol ? To.Value : From.Value;
    Symbol = C.Args.size() > 3 ? In.element(Symbol, {}, C.Values[3]) : Symbol;
  }
  In.copy(To.Value, From.Value, To.Extent ? To.Extent : From.Extent,
          C.Values[2]);
  return C.Site->getType()->isPointerType() ? To.Value : success(In, C);
}

static Register lowerLaunch(FunctionLowering &In, const LoweredCall &C) {
  const auto *Named =
      llvm::find_if(C.Callee->parameters(), [](const auto *Param) {
        return llvm::is_contained({"func", "kernel"}, nameOf(Param));
      });
  if (Named == C.Callee->param_end())
    return In.callUnseen(C);
  const size_t Position = Named - C.Callee->param_begin();
  const Register Kernel = scalarOf(In, *C.Args[Position], C.Values[Position]);
  const SiteId Site =
      In.Unit.site(C.Site->getBeginLoc(), labelOf(C.Args[Position]));
  SmallVector<flow::Argument> Given;
  if (nameOf(C.Callee) != "cudaLaunchKernelEx") {
    for (auto [Param, Arg, Value] :
         llvm::zip(C.Callee->parameters(), C.Args, C.Values))
      if (nameOf(Param) == "args")
        Given.push_back(handOn(In, *Arg, Value));
    if (!Given.empty())
      In.call(Op::Launch, Kernel, Given, Site, flow::PackedArguments);
    return success(In, C);
  }
  for (auto [Arg, Value] :
       llvm::drop_begin(llvm::zip(C.Args, C.Values), Position + 1)) {
    Given.push_back(handOn(In, *Arg, Value));
    if (!Arg->getType()->isRecordType())
      Given.back().Value = scalarOf(In, *Arg, Value);
  }
  In.call(Op::Launch, Kernel, Given, Site);
  return success(In, C);
}

std::optional<Register> lowerRuntimeCall(FunctionLowering &In,
                                         const LoweredCall &C) {
  const RuntimeFunction Known = runtimeFunction(*C.Callee, In.P);
  for (auto [Index, Arg] : llvm::enumerate(C.Args))
    if (Index < Known.Touched && Arg->isPRValue() &&
        Arg->getType()->isObjectPointerType())
      In.touchThrough(C.Values[Index], *Arg);
  if (C.Args.size() < Known.leastArguments())
    return std::nullopt;
  switch (Known.Does) {
  case Effect::None:
    return std::nullopt;
  case Effect::Returns:
  case Effect::Stores:
    return lowerAllocation(In, C, Known);
  case Effect::Copies:
    return lowerCopy(In, C);
  case Effect::Launches:
    return lowerLaunch(In, C);
  case Effect::GivesSymbol:
    In.storePointer(C.Values[0],
                    In.typed(C.Values[1], MemorySpace::Device,
                             In.Unit.site(C.Site->getExprLoc(),
                                          nameOf(C.Callee), Role::Allocation)));
    break;
  case Effect::Registers:
  case Effect::Unregisters:
    In.add(Op::Register, In.some(C.Values[0]), None,
           Known.Does == Effect::Registers);
    break;
  case Effect::Inspects:
    // Code that asks where a pointer leads goes on to act on the answer.
    In.callUnseen(C);
    In.add(Op::Register, In.some(C.Values[1]), None, 1);
    break;
  case Effect::ReadsInput:
    return In.add(Op::Input);
  case Effect::Writes:
    In.callUnseen(C);
    if (C.Args.size() > 1)
      if (const auto *Asked = dyn_cast_or_null<ValueDecl>(
              C.Args[1]->getReferencedDeclOfCallee());
          Asked && tellsOfPageableMemory(*Asked))
        In.store(C.Values[0], In.Context.IntTy, In.constant(0));
    break;
  case Effect::Keeps:
    break;
  }
  return success(In, C);
}

} // namespace gpulambda
