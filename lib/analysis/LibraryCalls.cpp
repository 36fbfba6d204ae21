#include "analysis/LibraryCalls.h"
#include "ast/ExecutionSpace.h"

namespace gpulambda {

/// Copies may be elided, and a virtual call may go elsewhere.
static bool isCertainlyCalled(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F);
  return !(Method && Method->isVirtual()) &&
         !(Constructor && Constructor->isCopyOrMoveConstructor());
}

ArrayRef<const FunctionDecl *>
LibraryCalls::reachedBy(const FunctionDecl &LibraryFunction) {
  auto [Entry, IsNew] = Reached.try_emplace(LibraryFunction.getCanonicalDecl());
  auto &Found = Entry->second;
  if (!IsNew || !LibraryFunction.isTemplateInstantiation())
    return Found.getArrayRef();
  forEachEvaluatedStmt(LibraryFunction, Lambdas::Skip, [&](const Stmt &S) {
    const std::optional<Call> C = asCall(S);
    if (!C || !isCertainlyCalled(*C->Callee) || annotationOf(*C->Callee).Kernel)
      return;
    SmallVector<const FunctionDecl *> Further;
    if (!isLibraryCode(*C->Callee))
      Further = {C->Callee};
    else if (isCallableOnDevice(*C->Callee, P.hasRelaxedConstexpr()))
      append_range(Further, reachedBy(*C->Callee));
    // Asked last, because it reads the header's text.
    if (!Further.empty() &&
        !P.conditionals().mayBeHostOnly(S, writtenForm(LibraryFunction)))
      Found.insert(Further.begin(), Further.end());
  });
  return Found.getArrayRef();
}

} // namespace gpulambda
