#include "analysis/OverwrittenLocals.h"
#include "ast/ExecutionSpace.h"
#include "ast/Parents.h"

namespace gpulambda {

void OverwrittenLocals::note(const Expr &Name, Uses &Of) const {
  const Stmt *Part = &withWrappers<MemberExpr, ParenExpr>(Name, P);
  const Stmt *User = P.parentOf(*Part);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(User);
  if (Binary
          ? Binary->getOpcode() == BO_Assign && Binary->getLHS() == Part
          : Call && Call->getOperator() == OO_Equal && Call->getArg(0) == Part)
    Of.HasMemberSet |= Part != &Name;
  else
    Of.HasMemberRead |= Part != &Name;
}

bool OverwrittenLocals::has(const VarDecl &Local, const FunctionDecl &Owner) {
  if (Searched.insert(&Owner).second)
    forEachStmt(Owner, Lambdas::Skip, [&](const Stmt &S) {
      if (const VarDecl *Var = asVariable(S);
          Var && Var->getType()->isRecordType())
        note(cast<Expr>(S), Locals[Var]);
      // One that gives a result, as curand does, works it out from the object.
      if (const std::optional<Call> C = asCall(S);
          C && C->Callee->getReturnType()->isVoidType() &&
          isLibraryCode(*C->Callee))
        for (const Expr *Arg : C->Args)
          if (const VarDecl *Var = namedVariable(addressedBy(*Arg)))
            Locals[Var].IsSetByLibrary = true;
    });
  const Uses Of = Locals.lookup(&Local);
  return Of.IsSetByLibrary || (Of.HasMemberSet && !Of.HasMemberRead);
}

} // namespace gpulambda
