// Local pointers that stay null, and vectors that stay empty.
#include "analysis/Assignments.h"
#include "analysis/Dimensions.h"
#include "analysis/MemoryCalls.h"
#include "analysis/lowering/Labels.h"
#include "ast/DroppedStatements.h"
#include "ast/ExecutionSpace.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"
#include "checks/memory/calls/CallMistakes.h"
#include "libraries/Algorithms.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallSet.h"

namespace gpulambda {

namespace {
enum class ContainerUse : uint8_t {
  MayGrow,
  Reserves,
  TakesMemory,
  NeedsLength
};
} // namespace

static ContainerUse useAt(const Stmt &Mention, const Program &P) {
  const Stmt *User =
      userOf<ParenExpr, ImplicitCastExpr, MemberExpr>(Mention, P);
  if (isa_and_nonnull<DeclStmt>(User) &&
      isa_and_nonnull<CXXForRangeStmt>(P.parentOf(*User)))
    return ContainerUse::NeedsLength;
  const auto *Asked = dyn_cast_or_null<CallExpr>(User);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
      Asked ? Asked->getDirectCallee() : nullptr);
  if (!Method || !isLibraryCode(*Method))
    return ContainerUse::MayGrow;
  const StringRef Name = nameOf(Method);
  if (Method->getOverloadedOperator() == OO_Subscript || Name == "data" ||
      Name == "begin")
    return ContainerUse::TakesMemory;
  if (llvm::is_contained({"size", "empty", "at", "end"}, Name))
    return ContainerUse::NeedsLength;
  return Name == "reserve" ? ContainerUse::Reserves : ContainerUse::MayGrow;
}

/// Reserved memory serves as a buffer as long as nothing needs its length.
static bool staysEmpty(const VarDecl &Container, const Program &P) {
  llvm::SmallSet<ContainerUse, 4> Uses;
  for (const Expr *Name :
       mentionsOf(Container, *enclosingFunction(Container), P))
    Uses.insert(useAt(*Name, P));
  return !Uses.contains(ContainerUse::MayGrow) &&
         (!Uses.contains(ContainerUse::Reserves) ||
          Uses.contains(ContainerUse::NeedsLength));
}

static const VarDecl *emptyContainerBehind(const Expr &Pointer,
                                           const Program &P) {
  const VarDecl *Var = asVariable(*sourceOf(&Pointer));
  if (!Var || !Var->isLocalVarDecl() || !Var->hasLocalStorage() ||
      !Var->getInit() || !isContainer(Var->getType()))
    return nullptr;
  const auto *Made =
      dyn_cast<CXXConstructExpr>(Var->getInit()->IgnoreImplicit());
  return Made && !Made->getNumArgs() && staysEmpty(*Var, P) ? Var : nullptr;
}

/// Whether a function that is given \p Pointer sets its own copy, which is
/// another mistake.
static bool isSetInCopy(const VarDecl &Pointer, SourceLocation Before,
                        const Program &P) {
  const auto SetsCopy = [&](const Expr *Name) {
    const std::optional<Call> C = callGiven(*Name, P);
    const FunctionDecl *Callee = C ? C->Callee->getDefinition() : nullptr;
    if (!Callee || isLibraryCode(*Callee) || isa<CUDAKernelCallExpr>(C->Site) ||
        !P.sources().isBeforeInTranslationUnit(C->Site->getBeginLoc(), Before))
      return false;
    for (auto [Arg, Param] : llvm::zip(C->Args, Callee->parameters()))
      if (Arg->IgnoreParenCasts() == Name)
        return !P.get<Assignments>().isNeverSet(*Param);
    return false;
  };
  return llvm::any_of(mentionsOf(Pointer, *enclosingFunction(Pointer), P),
                      SetsCopy);
}

/// The flow analysis has those that are not even null.
static const VarDecl *nullPointerIn(const Expr &End, const Program &P) {
  const VarDecl *Var = asVariable(*End.IgnoreParenCasts());
  return Var && Var->isLocalVarDecl() && Var->hasLocalStorage() &&
                 Var->getType()->isPointerType() && Var->hasInit() &&
                 P.get<Assignments>().isNeverSet(*Var) &&
                 !isSetInCopy(*Var, End.getBeginLoc(), P)
             ? Var
             : nullptr;
}

static MaybeMistake missingMemoryIn(const Expr *Given, const Call &C,
                                    const Program &P) {
  if (!Given)
    return std::nullopt;
  const VarDecl *Empty = emptyContainerBehind(*Given, P),
                *Var = Empty ? Empty : nullPointerIn(*Given, P);
  if (!Var || !isWhollySeen(*enclosingFunction(*Var), P, Var))
    return std::nullopt;
  const std::string Name = "'" + nameOf(Var).str() + "'";
  CallMistake Found =
      blame(C, Given->getBeginLoc(),
            Empty ? "is given the elements of " + Name +
                        ", which never has any; resize it first"
                  : "is given " + Name +
                        ", which never points to memory; allocate it first");
  Found.Note = {Var->getLocation(), "declared here"};
  Found.Cause = Var->getLocation();
  return Found;
}

static MaybeMistake missingEnd(StringRef Meaning, const Call &C,
                               const MemoryCall &Written, const Program &P) {
  const Expr *End = Written.Known.argument(Meaning, C);
  if (!End || fixedValueOf(*Written.Bytes, P) == 0)
    return std::nullopt;
  if (Meaning == "from" && isNull(End, P))
    return blame(C, End->getBeginLoc(),
                 "copies from a null pointer, and not the value 0; clear the "
                 "memory with the runtime's 'memset'");
  return missingMemoryIn(End, C, P);
}

MaybeMistake missingDestination(const Call &C, const MemoryCall &Written,
                                const Program &P) {
  return missingEnd("to", C, Written, P);
}

MaybeMistake missingSource(const Call &C, const MemoryCall &Written,
                           const Program &P) {
  return missingEnd("from", C, Written, P);
}

/// Any other test may tell a kernel to leave an optional buffer alone.
static bool boundsIndex(const Expr &Condition) {
  const auto *Test = dyn_cast<BinaryOperator>(Condition.IgnoreParens());
  const auto IsIndex = [](const Stmt &S) {
    const VarDecl *Var = asVariable(S);
    return Var && (nameOf(Var) == "threadIdx" ||
                   (Var->isLocalVarDecl() && Var->getType()->isIntegerType()));
  };
  return Test &&
         (Test->isLogicalOp() || (Test->isRelationalOp() &&
                                  containsStmt(Test, Lambdas::Skip, IsIndex)));
}

static bool needsMemoryFor(const ParmVarDecl &Param, const FunctionDecl &Kernel,
                           const Program &P) {
  bool IsIndexed = false, MayBeOptional = false;
  forEachEvaluatedStmt(Kernel, Lambdas::Enter, [&](const Stmt &S) {
    const auto *E = dyn_cast<Expr>(&S);
    MayBeOptional |= isa<SwitchStmt>(S) ||
                     (E && E->getType()->isBooleanType() && !boundsIndex(*E));
    if (asVariable(S) != &Param)
      return;
    const Stmt *Element =
        isReadingCast(P.parentOf(S)) ? P.parentOf(*P.parentOf(S)) : nullptr;
    IsIndexed = true;
    MayBeOptional |= !isa_and_nonnull<ArraySubscriptExpr>(Element) ||
                     isa_and_nonnull<UnaryOperator>(P.parentOf(*Element));
  });
  return IsIndexed && !MayBeOptional;
}

/// Whether it may never run, or have no element to work on.
static bool mayBeIdle(const Call &Launch, const Program &P) {
  return llvm::any_of(outwardsFrom(*Launch.Site, P), llvm::IsaPred<IfStmt>) ||
         Launch.Callee->isTemplateInstantiation() ||
         llvm::any_of(Launch.Args, [&](const Expr *Arg) {
           return Arg->getType()->isRecordType() ||
                  (Arg->getType()->isIntegerType() &&
                   (fixedValueOf(*Arg, P) == 0 ||
                    emptyContainerBehind(definitionOf(*Arg, P), P)));
         });
}

MaybeMistake missingKernelArgument(const Call &C, const Program &P) {
  const FunctionDecl *Kernel = C.Callee->getDefinition();
  if (!Kernel || !isa<CUDAKernelCallExpr>(C.Site))
    return std::nullopt;
  for (auto [Arg, Param] : llvm::zip(C.Args, Kernel->parameters()))
    if (MaybeMistake Found = missingMemoryIn(Arg, C, P);
        Found && needsMemoryFor(*Param, *Kernel, P) && !mayBeIdle(C, P))
      return Found;
  return std::nullopt;
}

MaybeMistake missingOutput(const Call &C, const Program &P) {
  if (!isThrustAlgorithm(*C.Callee) || C.Args.size() < 2 ||
      emptyContainerBehind(*C.Args[thrustPolicyOf(C) ? 1 : 0], P))
    return std::nullopt;
  for (auto [Arg, Param] : llvm::zip(C.Args, C.Callee->parameters()))
    if (accessTo(C, *Param, /*IsFirst=*/false).Writes)
      if (MaybeMistake Found = missingMemoryIn(Arg, C, P))
        return Found;
  return std::nullopt;
}

} // namespace gpulambda
