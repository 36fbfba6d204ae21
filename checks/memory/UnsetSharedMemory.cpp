#include "checks/memory/UnsetSharedMemory.h"
#include "ast/DroppedStatements.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {

/// Whether \p User is an element or a member of \p Part, or the address of one.
static bool leadsInto(const Stmt *User, const Expr &Part) {
  if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(User))
    return Cast->getCastKind() == CK_ArrayToPointerDecay;
  if (const auto *Unary = dyn_cast_or_null<UnaryOperator>(User))
    return llvm::is_contained({UO_AddrOf, UO_Deref}, Unary->getOpcode());
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
    return Binary->getOpcode() == BO_Add && Part.getType()->isPointerType();
  return isa_and_nonnull<ParenExpr, ArraySubscriptExpr>(User) ||
         (User && isa_and_nonnull<FieldDecl>(namedBy(*User)));
}

/// Whether \p Name is only read or updated, and so gets no first value there.
static bool needsValue(const Expr &Name, const Program &P) {
  const Expr *Part = &Name;
  while (leadsInto(P.parentOf(*Part), *Part))
    Part = cast<Expr>(P.parentOf(*Part));
  const Stmt *User = P.parentOf(*Part);
  if (!User)
    return false;
  if (Part->isPRValue()) {
    const std::optional<Call> C = asCall(*User);
    return C && llvm::is_contained({"atomicAdd", "atomicSub", "atomicInc",
                                    "atomicMin", "atomicMax"},
                                   nameOf(C->Callee));
  }
  // "x *= 0" and "x &= 0" clear it.
  const auto *Binary = dyn_cast<CompoundAssignOperator>(User);
  const auto *Unary = dyn_cast<UnaryOperator>(User);
  return (isReadingCast(User) && cast<Expr>(User)->isPRValue()) ||
         (Unary && Unary->isIncrementDecrementOp()) ||
         (Binary && llvm::is_contained({BO_AddAssign, BO_SubAssign},
                                       Binary->getOpcode()));
}

SmallVector<const DeclRefExpr *> readsOfUnsetSharedMemory(const FunctionDecl &F,
                                                          const Program &P) {
  // Null once it may have been set.
  llvm::SmallMapVector<const VarDecl *, const DeclRefExpr *, 2> FirstReads;
  forEachEvaluatedStmt(F, Lambdas::Enter, [&](const Stmt &S) {
    const VarDecl *Var = asVariable(S);
    // Dynamic shared memory has other names in other functions.
    if (!Var || !Var->hasAttr<CUDASharedAttr>() || Var->hasExternalStorage() ||
        Var->getDeclContext() != &F)
      return;
    const DeclRefExpr *&First =
        FirstReads.insert({Var, dyn_cast<DeclRefExpr>(&S)}).first->second;
    if (!needsValue(cast<Expr>(S), P))
      First = nullptr;
  });
  SmallVector<const DeclRefExpr *> Found;
  for (const DeclRefExpr *Read : llvm::make_second_range(FirstReads))
    if (Read && isWhollySeen(F, P))
      Found.push_back(Read);
  return Found;
}

} // namespace gpulambda
