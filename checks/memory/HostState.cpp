#include "checks/memory/HostState.h"
#include "ast/ExecutionSpace.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

static bool isHostGlobal(const VarDecl &Var, const DeviceSite &User,
                         const Program &P) {
  // The other compilers give the device a copy of a constant table.
  const bool IsForNvcc =
      User.From ? User.From->FollowsNvccRules : P.dialect().HasHostStubs;
  const FunctionDecl *Owner = enclosingFunction(Var);
  const QualType Type = Var.getType();
  return Var.hasGlobalStorage() && !Var.hasAttr<CUDADeviceAttr>() &&
         !Var.hasAttr<CUDASharedAttr>() && !Var.hasAttr<CUDAConstantAttr>() &&
         !Type->isReferenceType() && !Type->isCUDADeviceBuiltinTextureType() &&
         !Type->isCUDADeviceBuiltinSurfaceType() &&
         !(Owner && (Owner == User.In || isDeviceOnly(*Owner))) &&
         !isLibraryCode(Var) &&
         !Var.isUsableInConstantExpressions(P.context()) &&
         (!Type.isConstQualified() || (Type->isArrayType() && IsForNvcc)) &&
         !livesOnDevice(Var) && !isDeviceVariableType(Type, P) &&
         !P.conditionals().mayDifferOnDevice(Var);
}

/// The capture by which \p E is reached in the body \p In of a kernel lambda.
static std::optional<LambdaCaptureKind>
captureBehind(const Expr *E, const FunctionDecl &In, const Program &P) {
  const LambdaExpr *Lambda =
      isLambdaCallOperator(&In)
          ? P.lambdaOf(cast<CXXMethodDecl>(In).getParent())
          : nullptr;
  if (!Lambda || P.get<Launches>().carrying(Lambda->getLambdaClass()).empty())
    return std::nullopt;
  while (const auto *Member = dyn_cast<MemberExpr>(E))
    E = Member->getBase()->IgnoreParenImpCasts();
  // A class with its own operator new may live in managed memory.
  const bool IsThis =
      isa<CXXThisExpr>(E) &&
      !hasOperator(E->getType()->getPointeeCXXRecordDecl(), OO_New);
  for (const LambdaCapture &Capture : Lambda->captures())
    if (Capture.capturesVariable()
            ? Capture.getCapturedVar() == namedVariable(E)
            : IsThis)
      return Capture.getCaptureKind();
  return std::nullopt;
}

HostStateUses findHostState(const Program &P, bool ThroughThis,
                            bool ThroughReferences) {
  const DeviceCode &Code = P.get<DeviceCode>();
  HostStateUses Found{Code.erasedArguments()};
  for (const DeviceSite &F : Code.functions())
    forEachEvaluatedStmt(*F.In, Lambdas::Skip, [&](const Stmt &S) {
      if (!isa<DeclRefExpr, MemberExpr>(S))
        return;
      const Expr &Name = cast<Expr>(S);
      const auto *Var =
          dyn_cast_or_null<VarDecl>(Name.getReferencedDeclOfCallee());
      const bool IsGlobal = Var && isHostGlobal(*Var, F, P);
      if ((!IsGlobal && !isHostState(Name.getType(), P)) ||
          isa_and_nonnull<LambdaExpr>(P.parentOf(S)) ||
          Code.mayBeHostOnly(S, *F.In))
        return;
      const DeviceSite Site{&Name, F.In, F.From};
      const auto Capture = captureBehind(&Name, *F.In, P);
      if (IsGlobal)
        Found.Globals.push_back({Site, Var});
      else if ((Capture != LCK_This || ThroughThis) &&
               (Capture != LCK_ByRef || ThroughReferences))
        Found.Objects.push_back({Site, classOf(Name.getType())});
    });
  return Found;
}

} // namespace gpulambda
