// The launch of a kernel, and its configuration.
#include "analysis/Dimensions.h"
#include "analysis/ElementCounts.h"
#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "clang/AST/Attr.h"

namespace gpulambda {

static constexpr int64_t Dimensions = 3;

static Register dimension(FunctionLowering &In, Register Address,
                          int64_t Index) {
  return In.offset(Address, Index * In.sizeOf(In.Context.UnsignedIntTy));
}

std::optional<Register> lowerDimensions(FunctionLowering &In,
                                        const LoweredCall &C) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(C.Callee);
  if (!Constructor || nameOf(Constructor->getParent()) != "dim3" ||
      C.Args.size() != Dimensions)
    return std::nullopt;
  for (auto [Index, Value] : llvm::enumerate(C.Values))
    In.store(dimension(In, C.This, static_cast<int64_t>(Index)),
             In.Context.UnsignedIntTy, Value);
  return C.This;
}

/// \p Given has the grid, the block, the shared memory and the stream.
static void configure(FunctionLowering &In, ArrayRef<Register> Given,
                      const Expr &SharedBytes, SiteId Site,
                      flow::FactFlags Flags) {
  if (isa<IntegerLiteral>(SharedBytes.IgnoreParenCasts()))
    Flags |= flow::LiteralSize;
  SmallVector<flow::Argument, flow::launch::Count> Operands = {
      {In.constant(1)},
      {In.constant(1)},
      {In.some(Given[2])},
      {In.some(Given[3])}};
  for (const auto Of : {flow::launch::Blocks, flow::launch::Threads})
    for (int64_t Index = 0; Index < Dimensions; ++Index) {
      const Register Size = In.some(
          In.load(dimension(In, Given[Of], Index), In.Context.UnsignedIntTy));
      Operands[Of].Value =
          In.binary(flow::Operator::Multiply, Operands[Of].Value, Size);
      Operands.push_back({Size});
    }
  In.operate(Op::Configure, Operands, Site, Flags);
}

/// A kernel may lay other types over its array, so any even factor may be the
/// size of an element.
static bool countsSharedElements(const Expr &Size, const FunctionDecl &Kernel,
                                 const Program &P) {
  return !constantValueOf(Size, P.context()) &&
         countsElements(Size, dynamicSharedElementOf(Kernel, P), P) &&
         countsElements(Size, P.context().ShortTy, P) && !castsPointers(Kernel);
}

void configureLaunch(FunctionLowering &In, const Expr &Site, StringRef Kernel,
                     flow::FactFlags Flags) {
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Site);
  const CallExpr *Config = Launch ? Launch->getConfig() : nullptr;
  if (!Config || Config->getNumArgs() != flow::launch::GridX ||
      !Config->getArg(0)->getType()->isRecordType())
    return;
  SmallVector<Register> Given;
  for (const Expr *Arg : Config->arguments())
    Given.push_back(In.lower(Arg));
  if (Launch->getDirectCallee() &&
      countsSharedElements(*Config->getArg(2), *Launch->getDirectCallee(),
                           In.P))
    Flags |= flow::GivenCount;
  configure(In, Given, *Config->getArg(2), In.Unit.fixableSite(Site, Kernel),
            Flags);
}

Register lowerRuntimeLaunch(FunctionLowering &In, const LoweredCall &C,
                            const RuntimeFunction &Known) {
  const std::optional<size_t> Position = Known.positionOf("kernel", C);
  if (!Position)
    return In.callUnseen(C);
  const Register Kernel = scalarOf(In, *C.Args[*Position], C.Values[*Position]);
  const SiteId Site =
      In.Unit.site(C.Site->getBeginLoc(), labelOf(C.Args[*Position]));
  if (const std::optional<size_t> Shared = Known.positionOf("shared", C);
      Shared && Known.positionOf("stream", C))
    configure(
        In,
        {C.Values[1], C.Values[2], C.Values[*Shared], C.Values[*Shared + 1]},
        *C.Args[*Shared], Site, 0);
  if (const std::optional<size_t> Packed = Known.positionOf("arguments", C)) {
    In.call(Op::Launch, Kernel, handOn(In, *C.Args[*Packed], C.Values[*Packed]),
            Site, flow::PackedArguments);
    return In.constant(0);
  }
  SmallVector<flow::Argument> Given;
  for (auto [Arg, Value] :
       llvm::drop_begin(llvm::zip(C.Args, C.Values), *Position + 1)) {
    Given.push_back(handOn(In, *Arg, Value));
    if (!Arg->getType()->isRecordType())
      Given.back().Value = scalarOf(In, *Arg, Value);
  }
  In.call(Op::Launch, Kernel, Given, Site);
  return In.constant(0);
}

uint32_t maxThreadsOf(const FunctionDecl &Kernel, const Program &P) {
  const auto *Bounds = Kernel.getAttr<CUDALaunchBoundsAttr>();
  if (!Bounds)
    return 0;
  // The bound often depends on the architecture, which only the device pass
  // has.
  bool IsSure = true;
  const auto IsInConditional = [&](SourceLocation Loc) {
    return P.conditionals().dependsOnBackEnd(Loc) ||
           P.conditionals().passOf(Loc) != CompilationPass::Both;
  };
  llvm::SmallSetVector<const Expr *, 4> Parts;
  Parts.insert(Bounds->getMaxThreads());
  for (size_t I = 0; I < Parts.size(); ++I)
    forEachStmt(Parts[I], Lambdas::Skip, [&](const Stmt &S) {
      const VarDecl *Var = asVariable(S);
      if (Var && Var->getAnyInitializer())
        Parts.insert(Var->getAnyInitializer());
      IsSure &= !isa<CallExpr>(S) &&
                !IsInConditional(P.sources().getSpellingLoc(S.getBeginLoc()));
    });
  const int64_t Most =
      constantValueOf(*Bounds->getMaxThreads(), P.context()).value_or(0);
  return IsSure && llvm::isUInt<31>(Most) ? Most : 0;
}

} // namespace gpulambda
