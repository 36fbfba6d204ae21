#include "analysis/UnusedUploads.h"
#include "analysis/Assignments.h"
#include "analysis/MemoryCalls.h"
#include "analysis/WrittenSizes.h"
#include "ast/DroppedStatements.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

/// Whether the runtime is all that ever gets \p Buffer.
static bool isOnlyCopied(const VarDecl &Buffer, const FunctionDecl &F,
                         const Program &P) {
  return !containsStmt(F, Lambdas::Enter, [&](const Stmt &S) {
    if (asVariable(S) != &Buffer)
      return false;
    const Stmt *User = P.parentOf(S);
    while (isa_and_nonnull<CastExpr, ParenExpr, UnaryOperator>(User))
      User = P.parentOf(*User);
    const std::optional<Call> C = User ? asCall(*User) : std::nullopt;
    const RuntimeFunction Known =
        C ? runtimeFunction(*C->Callee, P) : RuntimeFunction();
    if (Known.Does != Effect::Transfers)
      return Known.Does != Effect::Stores && Known.Does != Effect::Frees;
    const std::optional<Direction> Way = fixedDirectionOf(*C, Known, P);
    return Known.positionOf("to-symbol", *C) ||
           (Way != Direction::DeviceToHost &&
            (Way != Direction::HostToDevice ||
             asVariable(*C->Args[0]->IgnoreParenCasts()) != &Buffer));
  });
}

static bool isAssignedIn(const ValueDecl &Pointer, const FunctionDecl &F,
                         const Program &P) {
  return containsStmt(F, Lambdas::Enter, [&](const Stmt &S) {
    return namedBy(S) == &Pointer && !isReadingCast(P.parentOf(S));
  });
}

/// The device may be meant to use such memory in place of its copy.
static bool allocatesSharedMemory(const Program &P) {
  return llvm::any_of(P.calls(), [&](const Call &C) {
    const RuntimeFunction Known = runtimeFunction(*C.Callee, P);
    return Known.Space == MemorySpace::Managed ||
           Known.Does == Effect::Registers;
  });
}

const Expr *unusedUploadOf(const Expr &Pointer, const FunctionDecl &F,
                           const Program &P) {
  const Expr &Given = *Pointer.IgnoreParenCasts();
  const ValueDecl *Named = namedBy(Given);
  if (!Named || !Named->getType()->isPointerType() ||
      !P.get<Assignments>().isGivenToRuntime(Given))
    return nullptr;
  const Expr *Source = nullptr;
  forEachEvaluatedStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    const std::optional<Call> C = asCall(S);
    const std::optional<MemoryCall> Copy =
        C ? asMemoryCall(*C, P) : std::nullopt;
    if (!Copy || Copy->Way != Direction::HostToDevice)
      return;
    const Expr *To = Copy->Known.argument("to", *C),
               *From = Copy->Known.argument("from", *C);
    const VarDecl *Buffer = To ? asVariable(*To->IgnoreParenCasts()) : nullptr;
    if (From && Buffer && Buffer->isLocalVarDecl() &&
        namedBy(*From->IgnoreParenCasts()) == Named &&
        spellingOf(*From->IgnoreParenCasts(), P) == spellingOf(Given, P) &&
        P.sources().isBeforeInTranslationUnit(S.getBeginLoc(),
                                              Given.getBeginLoc()) &&
        !P.get<Assignments>().allocationsOf(*Buffer).empty() &&
        isOnlyCopied(*Buffer, F, P))
      Source = From;
  });
  return Source && !isAssignedIn(*Named, F, P) && isWhollySeen(F, P) &&
                 !allocatesSharedMemory(P)
             ? Source
             : nullptr;
}

} // namespace gpulambda
