#include "libraries/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

static const Library LibCudacxx{"libcu++", "cuda"};

ArrayRef<const Library *> knownLibraries() {
  static const Library *const All[] = {
#define GPU_LIBRARY(Name, ...) &Name,
#include "libraries/Libraries.def"
  };
  return All;
}

const Library *libraryOf(const Decl &D) {
  const StringRef Namespace = topNamespaceOf(&D);
  for (const Library *Known : knownLibraries())
    if (Known->Namespace == Namespace)
      return Known;
  // Many projects have a namespace cuda of their own.
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return Namespace == LibCudacxx.Namespace &&
                 SM.isInSystemHeader(D.getLocation())
             ? &LibCudacxx
             : nullptr;
}

} // namespace gpulambda
