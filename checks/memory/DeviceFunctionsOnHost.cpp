#include "checks/memory/DeviceFunctionsOnHost.h"
#include "analysis/DeviceCode.h"
#include "ast/DroppedStatements.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {

/// Whether \p Name may stand for a pragma; one that only nvcc knows may be
/// defined as nothing here.
static bool mayBePragma(const IdentifierInfo &Name, Preprocessor &PP) {
  llvm::SmallSetVector<const IdentifierInfo *, 4> Names;
  Names.insert(&Name);
  for (size_t I = 0; I < Names.size(); ++I) {
    const MacroInfo *Macro = PP.getMacroInfo(Names[I]);
    if (Macro && Macro->tokens_empty())
      return true;
    for (const Token &T : Macro ? Macro->tokens() : ArrayRef<Token>())
      if (T.getIdentifierInfo())
        Names.insert(T.getIdentifierInfo());
  }
  return false;
}

/// Whether "#pragma nv_exec_check_disable" may stand before \p F.
static bool mayBeExempt(const FunctionDecl &F, const Program &P) {
  const SourceLocation Name = P.sources().getExpansionLoc(F.getLocation());
  return P.tokens().textLeadingTo(Name).contains("nv_exec_check_disable") ||
         llvm::any_of(P.tokens().tokensLeadingTo(Name), [&](const Token &T) {
           return T.is(tok::raw_identifier) &&
                  mayBePragma(
                      *P.preprocessor().getIdentifierInfo(T.getRawIdentifier()),
                      P.preprocessor());
         });
}

/// nvcc checks a template as written, and none of its instances. clang does not
/// check a function for both sides.
static bool mustSuitHost(const FunctionDecl &F, const Program &P) {
  // What is wrong with a declaration may be its annotation. A defaulted member
  // has the sides of its callers.
  if (isDeviceOnly(F) || F.isDefaulted() || &writtenForm(F) != &F ||
      F.isInvalidDecl())
    return false;
  return annotationOf(F).Device ? P.dialect().IsNvcc
                                : !isLambdaCallOperator(&F);
}

std::vector<DeviceFunctionOnHost> findDeviceFunctionsOnHost(const Program &P) {
  if (!P.context().getLangOpts().CUDA)
    return {};
  // Their mistake is that they lack __device__.
  llvm::SmallPtrSet<const Decl *, 4> MeantForDevice;
  for (const DeviceUse &Use : P.get<DeviceCode>().hostCalls())
    MeantForDevice.insert(Use.Subject->getCanonicalDecl());

  llvm::MapVector<SourceLocation, DeviceFunctionOnHost> ByCallee;
  for (const FunctionDecl *F : P.functions()) {
    if (!mustSuitHost(*F, P) || MeantForDevice.contains(F->getCanonicalDecl()))
      continue;
    forEachEvaluatedStmt(*F, Lambdas::Skip, [&](const Stmt &S) {
      const std::optional<LooseCall> C = asLooseCall(S);
      if (!C || C->Candidates.size() != 1 ||
          !(asCall(S) || isRefusedDeviceCall(S)))
        return;
      const FunctionDecl &Callee = *C->Candidates.front();
      if (!isDeviceOnly(Callee) || annotationOf(Callee).Kernel ||
          isLibraryCode(Callee) || Callee.isConstexpr() ||
          Callee.isDefaulted() || isa<CXXConstructorDecl>(Callee) ||
          isLambdaCallOperator(&Callee) ||
          Callee.getDeclContext()->isDependentContext() ||
          isInUndecidedBranch(S, P) || mayBeExempt(*F, P) ||
          mayLackDevicePrototype(*F, P))
        return;
      DeviceFunctionOnHost &Found = ByCallee[Callee.getLocation()];
      Found.Callee = &Callee;
      Found.Sites.push_back(cast<Expr>(&S));
    });
  }
  auto All = llvm::make_second_range(ByCallee);
  return {All.begin(), All.end()};
}

} // namespace gpulambda
