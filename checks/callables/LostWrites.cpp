#include "checks/callables/LostWrites.h"
#include "analysis/CaptureWrites.h"
#include "ast/DroppedStatements.h"
#include "ast/ExecutionSpace.h"
#include "ast/Mentions.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {

/// The capture or member of *this that \p E is, or is a part of.
static const ValueDecl *ownerOf(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Index = dyn_cast<ArraySubscriptExpr>(E))
    return Index->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()
               ? ownerOf(Index->getBase())
               : nullptr;
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (!Member)
    return asVariable(*E);
  if (!isa<FieldDecl>(Member->getMemberDecl()) ||
      Member->getMemberDecl()->getType()->isReferenceType())
    return nullptr;
  if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    return Member->getMemberDecl();
  return Member->isArrow() ? nullptr : ownerOf(Member->getBase());
}

/// Whether the body does more with \p Target than to update it: a scratch
/// variable, such as a counter or a seed, goes into some other result.
static bool isScratch(const ValueDecl &Target, const Stmt *Body,
                      const Program &P) {
  auto Updates = [&](const Stmt *S) {
    const Expr *Written = S ? writtenOperand(*S, P.context()) : nullptr;
    return Written && ownerOf(Written) == &Target &&
           !isa_and_nonnull<Expr>(P.parentOf(*S));
  };
  bool IsUsed = false;
  forEachStmt(Body, Lambdas::Enter, [&](const Stmt &S) {
    if (namedBy(S) != &Target)
      return;
    const Stmt *Whole = &S;
    while (isa_and_nonnull<Expr>(P.parentOf(*Whole)) &&
           !isa<FullExpr>(P.parentOf(*Whole)))
      Whole = P.parentOf(*Whole);
    // As in "if (x > best) best = x;".
    const auto *If = dyn_cast_or_null<IfStmt>(P.parentOf(*Whole));
    if (If && If->getCond() == Whole && !If->getElse()) {
      const auto *Block = dyn_cast<CompoundStmt>(If->getThen());
      Whole = Block && Block->size() == 1 ? Block->body_front() : If->getThen();
    }
    IsUsed |= !Updates(Whole);
  });
  return IsUsed;
}

/// The host may fetch the value in another way, as by cudaMemcpy.
static bool mayOverwrite(const Expr &Use, const Program &P) {
  const auto *Assigned = dyn_cast_or_null<BinaryOperator>(P.parentOf(Use));
  const auto *Address = dyn_cast_or_null<UnaryOperator>(P.parentOf(Use));
  return (Assigned && Assigned->getOpcode() == BO_Assign) ||
         (Address && Address->getOpcode() == UO_AddrOf);
}

/// After \p Copy, which lies in the function \p Maker.
static const Expr *findHostRead(const ValueDecl &Target, const Expr &Copy,
                                const FunctionDecl *Maker, const Program &P) {
  auto ReadIn = [&](const FunctionDecl *F) -> const Expr * {
    const ArrayRef<const Expr *> Own = mentionsOf(Target, *F, P, Lambdas::Skip);
    const auto *First = llvm::partition_point(Own, [&](const Expr *Use) {
      return F == Maker && !P.sources().isBeforeInTranslationUnit(
                               Copy.getEndLoc(), Use->getBeginLoc());
    });
    return First == Own.end() || mayOverwrite(**First, P) ? nullptr : *First;
  };
  if (isa<VarDecl>(Target))
    return Maker ? ReadIn(Maker) : nullptr;
  for (const FunctionDecl *F : P.functions())
    if (!F->isDefaulted() && !annotationOf(*F).Device && !isDeviceOnly(*F))
      if (const Expr *Read = ReadIn(F))
        return Read;
  return nullptr;
}

std::vector<LostWrite> findLostWrites(const LambdaExpr &Lambda,
                                      const Program &P) {
  const bool CopiesObject =
      llvm::any_of(Lambda.captures(), [](const LambdaCapture &C) {
        return C.getCaptureKind() == LCK_StarThis;
      });
  llvm::MapVector<const ValueDecl *, const Expr *> Written;
  forEachStmt(Lambda.getBody(), Lambdas::Skip, [&](const Stmt &S) {
    const Expr *Operand = writtenOperand(S, P.context());
    const ValueDecl *Target = Operand && Operand->getType()->isArithmeticType()
                                  ? ownerOf(Operand)
                                  : nullptr;
    const auto *Var = dyn_cast_or_null<VarDecl>(Target);
    if (Target && (Var ? isCopiedBy(Lambda, *Var) && !Var->isInitCapture()
                       : CopiesObject))
      Written.insert({Target, Operand});
  });
  std::vector<LostWrite> Lost;
  for (const auto &[Target, Write] : Written)
    if (!isScratch(*Target, Lambda.getBody(), P))
      if (const Expr *Read = findHostRead(
              *Target, Lambda, enclosingFunction(*Lambda.getLambdaClass()), P))
        Lost.push_back({Write, Target, Read});
  return Lost;
}

/// Whether \p Write counts, or stores what comes from memory. Any other is more
/// likely left over from an earlier version of the kernel.
static bool makesResult(const Stmt &Write) {
  const auto ReadsMemory = [](const Stmt &S) {
    return isa<ArraySubscriptExpr>(S) || isDereference(&S);
  };
  return isa<UnaryOperator>(Write) ||
         containsStmt(&Write, Lambdas::Skip, ReadsMemory);
}

static bool isGivenToLaunch(const Expr &Use, const Program &P) {
  const Stmt *S = &Use;
  while (S && !isa<CUDAKernelCallExpr>(S))
    S = P.parentOf(*S);
  return S;
}

std::vector<LostWrite> findLostWrites(const CallSite &Launch,
                                      const Program &P) {
  const FunctionDecl *Kernel = Launch.Callee->getDefinition();
  if (!Kernel || !Launch.Caller || isLibraryCode(*Kernel))
    return {};
  llvm::MapVector<const ValueDecl *, const Expr *> Written;
  forEachEvaluatedStmt(*Kernel, Lambdas::Skip, [&](const Stmt &S) {
    if (const Expr *Operand = writtenOperand(S, P.context());
        Operand && Operand->getType()->isArithmeticType() && makesResult(S))
      Written.insert({ownerOf(Operand), Operand});
  });
  std::vector<LostWrite> Lost;
  for (auto [Param, Arg] : llvm::zip(Kernel->parameters(), Launch.Args)) {
    const VarDecl *Given = namedVariable(Arg);
    if (!Given || !Written.contains(Param) ||
        Param->getType()->isReferenceType() ||
        Given->getType().isConstQualified() ||
        isScratch(*Param, Kernel->getBody(), P) || !isWhollySeen(*Kernel, P))
      continue;
    if (const Expr *Read = findHostRead(*Given, *Launch.Site, Launch.Caller, P);
        Read && !isGivenToLaunch(*Read, P))
      Lost.push_back({Written[Param], Param, Read});
  }
  return Lost;
}

} // namespace gpulambda
