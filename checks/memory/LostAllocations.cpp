#include "checks/memory/LostAllocations.h"
#include "analysis/MemoryCalls.h"
#include "ast/DroppedStatements.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"

namespace gpulambda {

/// A pointer that is a parameter is left to the flow analysis.
static bool standsForAnother(const VarDecl &Local, const FunctionDecl &Owner) {
  if (Local.isCXXForRangeDecl())
    return true;
  if (Local.getType()->isRecordType())
    return isa<ParmVarDecl>(Local) ||
           (Local.getInit() && stripCopies(Local.getInit())->isLValue());
  const auto *Method = dyn_cast<CXXMethodDecl>(&Owner);
  return Method && !isa<ParmVarDecl>(Local) &&
         Method->getParent()
             ->lookup(Local.getDeclName())
             .find_first<FieldDecl>();
}

const VarDecl *localLosing(const Call &C, const Program &P) {
  const std::optional<MemoryCall> Written = asMemoryCall(C, P);
  const Expr *Result = Written ? Written->Known.argument("result", C) : nullptr;
  const Expr *Pointer = Result ? addressedBy(*Result) : nullptr;
  const auto *Member = dyn_cast_or_null<MemberExpr>(Pointer);
  if (!Pointer || !Written->Caller ||
      (Member && (Member->isArrow() ||
                  Member->getMemberDecl()->getType()->isReferenceType())))
    return nullptr;
  const VarDecl *Local = asVariable(Member ? *Member->getBase() : *Pointer);
  if (!Local || !Local->hasLocalStorage() ||
      Local->getDeclContext() != Written->Caller ||
      Local->getType()->isReferenceType() ||
      Local->getType().isDestructedType() ||
      !standsForAnother(*Local, *Written->Caller))
    return nullptr;
  const auto OnlyFills = [&](const Expr *Name) {
    const Stmt *Part = Member ? P.parentOf(*Name) : Name;
    if (const ValueDecl *Field = Part ? namedBy(*Part) : nullptr;
        Member && Field != Member->getMemberDecl())
      return isa_and_nonnull<FieldDecl>(Field);
    const std::optional<Call> Other = callGiven<UnaryOperator>(*Part, P);
    const std::optional<MemoryCall> Fill =
        Other ? asMemoryCall(*Other, P) : std::nullopt;
    return Fill &&
           encloses(
               *Other->Args[Fill->Known.positionOf("to", *Other).value_or(0)],
               *Part, P);
  };
  return llvm::all_of(mentionsOf(*Local, *Written->Caller, P), OnlyFills) &&
                 isWhollySeen(*Written->Caller, P, Local)
             ? Local
             : nullptr;
}

} // namespace gpulambda
