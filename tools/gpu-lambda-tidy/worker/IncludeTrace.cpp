#include "IncludeTrace.h"
#include "support/Paths.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace gpulambda {
namespace {

class LibraryIncludes : public PPCallbacks {
public:
  LibraryIncludes(const SourceManager &SM, HeaderList &Names)
      : SM(SM), Names(Names) {}

private:
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && SrcMgr::isSystem(Kind) && !SM.isInSystemHeader(Hash) &&
        !isWithin(SM.getFilename(Hash), installedPath("include")) &&
        Seen.insert(*File).second)
      Names.push_back(Name.str());
  }

  const SourceManager &SM;
  HeaderList &Names;
  llvm::DenseSet<const FileEntry *> Seen;
};

class IncludeTrace : public SemaConsumer {
public:
  explicit IncludeTrace(std::function<void(const HeaderList &)> Done)
      : Done(std::move(Done)) {}

private:
  /// By now the preprocessor is set up as for nvcc, and has read nothing.
  void InitializeSema(Sema &S) override {
    Preprocessor &PP = S.getPreprocessor();
    HeaderList Names;
    PP.addPPCallbacks(
        std::make_unique<LibraryIncludes>(PP.getSourceManager(), Names));
    PP.SetMacroExpansionOnlyInDirectives();
    PP.LexTokensUntilEOF();
    Done(Names);
  }

  std::function<void(const HeaderList &)> Done;
};

} // namespace

std::unique_ptr<ASTConsumer>
traceIncludes(std::function<void(const HeaderList &)> Done) {
  return std::make_unique<IncludeTrace>(std::move(Done));
}

} // namespace gpulambda
