#include "Survey.h"
#include "SideRun.h"
#include "ast/Described.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gpulambda {
namespace {

/// The namespaces that only a GPU library has.
std::vector<StringRef> tellingNamespaces() {
  std::vector<StringRef> Names;
  for (const Description *Known : builtInDescriptions())
    if (Known->IsForGpu && !Known->SharesNamespace)
      append_range(Names, Known->Namespaces);
  return Names;
}

class FindGpuLibrary : public PreprocessorFrontendAction {
public:
  explicit FindGpuLibrary(bool &IsFound) : IsFound(IsFound) {}

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    llvm::SmallPtrSet<const IdentifierInfo *, 8> Signs;
    for (const StringRef Name : tellingNamespaces())
      Signs.insert(PP.getIdentifierInfo(Name));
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
    for (const Description *Known : builtInDescriptions())
      for (const AnnotationMacro &Macro : Known->Macros)
        IsFound |= PP.isMacroDefined(Macro.Name);
  }

  bool &IsFound;
};

} // namespace

bool mayHoldGpuCode(CompilerInstance &Model, const HeaderContents *InUse) {
  if (Model.getLangOpts().CUDA ||
      (InUse && llvm::any_of(tellingNamespaces(), [&](StringRef Name) {
         return !InUse->usersOf(Name).empty();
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
