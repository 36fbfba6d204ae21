#include "analysis/Assignments.h"
#include "ast/ExecutionSpace.h"
#include "libraries/Allocations.h"

namespace gpulambda {

/// What the use \p E does to its target: nothing, or gives it this value, which
/// is null if it is not known.
static std::optional<const Expr *> effectOf(const Expr &E, const Program &P) {
  const bool IsObject = E.getType()->isRecordType();
  const Stmt *Operand = &E;
  const Stmt *User = P.parentOf(E);
  bool IsAddress = false;
  for (; User; User = P.parentOf(*(Operand = User))) {
    const auto *Cast = dyn_cast<CastExpr>(User);
    const auto *Unary = dyn_cast<UnaryOperator>(User);
    const QualType Pointee =
        Cast ? Cast->getType()->getPointeeType() : QualType();
    if (Cast && ((IsAddress ? !Pointee.isNull() && Pointee.isConstQualified()
                            : Cast->getType().isConstQualified()) ||
                 Cast->getCastKind() == CK_LValueToRValue ||
                 Cast->getCastKind() == CK_ToVoid))
      return std::nullopt;
    if (Unary && Unary->getOpcode() == UO_AddrOf)
      IsAddress = true;
    else if (!Cast && !isa<ParenExpr>(User))
      break;
  }
  if (isa_and_nonnull<LambdaExpr, UnaryExprOrTypeTraitExpr, UnaryOperator,
                      CompoundAssignOperator, RecoveryExpr>(User))
    return std::nullopt;
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
      Binary && Binary->getOpcode() == BO_Assign && Binary->getLHS() == Operand)
    return Binary->getRHS();
  const Stmt *Whole =
      isa_and_nonnull<MemberExpr>(User) ? P.parentOf(*User) : User;
  const std::optional<Call> C = Whole ? asCall(*Whole) : std::nullopt;
  if (!IsObject)
    return C && IsAddress && allocatedBy(*C->Callee) != Memory::Unknown
               ? C->Site
               : nullptr;
  // What the project's own code does to an object shows in its fields' entries.
  if (!C || isa<CXXConstructorDecl>(C->Callee))
    return std::nullopt;
  const bool Replaces =
      C->Callee->getOverloadedOperator() == OO_Equal ||
      llvm::is_contained({"swap", "reset"}, nameOf(C->Callee));
  const bool IsOpaque = !C->Callee->hasBody() &&
                        !annotationOf(*C->Callee).Kernel &&
                        (IsAddress || !isLibraryCode(*C->Callee));
  return Replaces || IsOpaque ? std::optional<const Expr *>(nullptr)
                              : std::nullopt;
}

Assignments::Assignments(const Program &P) {
  for (const FunctionDecl *F : P.functions()) {
    if (F->isDependentContext() || F->isDefaulted())
      continue;
    forEachStmt(*F, Lambdas::Skip, [&](const Stmt &S) {
      const ValueDecl *Target = nullptr;
      const VarDecl *Object = nullptr;
      if (const auto *Ref = dyn_cast<DeclRefExpr>(&S)) {
        Target = dyn_cast<VarDecl>(Ref->getDecl());
      } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
        Target = dyn_cast<FieldDecl>(Member->getMemberDecl());
        Object = Member->isArrow() ? nullptr : namedVariable(Member->getBase());
      }
      const QualType Type = Target ? cast<Expr>(S).getType() : QualType();
      if (!Target || Type.isConstQualified() ||
          !(Type->isPointerType() || Type->isRecordType()))
        return;
      if (const auto Effect = effectOf(cast<Expr>(S), P))
        ByTarget[Target->getCanonicalDecl()].push_back({*Effect, F, Object});
    });
  }
}

ArrayRef<Assignment> Assignments::to(const ValueDecl &Target) const {
  auto Known = ByTarget.find(Target.getCanonicalDecl());
  if (Known == ByTarget.end())
    return {};
  return Known->second;
}

} // namespace gpulambda
