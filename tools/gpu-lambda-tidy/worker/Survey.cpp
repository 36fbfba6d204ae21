#include "Survey.h"
#include "SideRun.h"
#include "ast/Library.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gpulambda {
namespace {

class FindGpuLibrary : public PreprocessorFrontendAction {
public:
  explicit FindGpuLibrary(bool &IsFound) : IsFound(IsFound) {}

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    llvm::SmallPtrSet<const IdentifierInfo *, 8> Signs;
    for (const Library *Known : knownLibraries())
      Signs.insert(PP.getIdentifierInfo(Known->Namespace));
    // CUDA in a file that is not built as such gives errors, which must show.
    Signs.insert({PP.getIdentifierInfo("__global__"),
                  PP.getIdentifierInfo("__device__")});
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    bool FollowsShift = false;
    for (Token T; !IsFound && (PP.Lex(T), T.isNot(tok::eof));
         FollowsShift = T.is(tok::lessless))
      IsFound =
          T.is(tok::identifier)
              ? Signs.contains(T.getIdentifierInfo())
              : FollowsShift && T.is(tok::less) &&
                    !PP.getSourceManager().isInSystemHeader(T.getLocation());
    for (const Library *Known : knownLibraries())
      for (const AnnotationMacro &Macro : Known->Macros)
        IsFound |= PP.isMacroDefined(Macro.Name);
  }

  bool &IsFound;
};

} // namespace

bool mayHoldGpuCode(CompilerInstance &Model, const HeaderContents *InUse) {
  if (Model.getLangOpts().CUDA ||
      (InUse && llvm::any_of(knownLibraries(), [&](const Library *Known) {
         return InUse->mentions(Known->Namespace);
       })))
    return true;
  bool IsFound = false;
  // A header that is missing might have been the library.
  const bool IsWhole = runBeside(
      Model,
      [](CompilerInvocation &Invocation) {
        Invocation.getPreprocessorOpts().ImplicitPCHInclude.clear();
      },
      [&] { return std::make_unique<FindGpuLibrary>(IsFound); },
      Model.getPCHContainerOperations());
  return IsFound || !IsWhole;
}

} // namespace gpulambda
