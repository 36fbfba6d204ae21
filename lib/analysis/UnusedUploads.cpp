#include "analysis/UnusedUploads.h"
#include "analysis/Assignments.h"
#include "analysis/MemoryCalls.h"
#include "analysis/WrittenSizes.h"
#include "ast/DroppedStatements.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

/// Whether the runtime is all that ever gets \p Buffer.
static bool isOnlyCopied(const VarDecl &Buffer, const FunctionDecl &F,
                         const Program &P) {
  return llvm::none_of(mentionsOf(Buffer, F, P), [&](const Expr *Name) {
    const std::optional<Call> C = callGiven<UnaryOperator>(*Name, P);
    const RuntimeFunction Known =
        C ? runtimeFunction(*C->Callee, P) : RuntimeFunction();
    if (Known.Does != Effect::Transfers)
      return Known.Does != Effect::Stores && Known.Does != Effect::Frees;
    const std::optional<Direction> Way = fixedDirectionOf(*C, Known, P);
    return Known.positionOf("to-symbol", *C) ||
           (Way != Direction::DeviceToHost &&
            (Way != Direction::HostToDevice ||
             asVariable(*Known.argument("to", *C)->IgnoreParenCasts()) !=
                 &Buffer));
  });
}

static bool isAssignedIn(const ValueDecl &Pointer, const FunctionDecl &F,
                         const Program &P) {
  return llvm::any_of(mentionsOf(Pointer, F, P), [&](const Expr *Name) {
    return !isReadingCast(P.parentOf(*Name));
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
  for (const Expr *Name : mentionsOf(*Named, F, P, Lambdas::Skip)) {
    const std::optional<Call> C = callGiven(*Name, P);
    const std::optional<MemoryCall> Copy =
        C ? asMemoryCall(*C, P) : std::nullopt;
    if (!Copy || Copy->Way != Direction::HostToDevice)
      continue;
    const Expr *To = Copy->Known.argument("to", *C),
               *From = Copy->Known.argument("from", *C);
    const VarDecl *Buffer = To ? asVariable(*To->IgnoreParenCasts()) : nullptr;
    if (From && Buffer && Buffer->isLocalVarDecl() &&
        From->IgnoreParenCasts() == Name &&
        spellingOf(*Name, P) == spellingOf(Given, P) &&
        P.sources().isBeforeInTranslationUnit(Name->getBeginLoc(),
                                              Given.getBeginLoc()) &&
        !P.get<Assignments>().allocationsOf(*Buffer).empty() &&
        isOnlyCopied(*Buffer, F, P))
      Source = From;
  }
  return Source && !isAssignedIn(*Named, F, P) && isWhollySeen(F, P) &&
                 !allocatesSharedMemory(P)
             ? Source
             : nullptr;
}

} // namespace gpulambda
