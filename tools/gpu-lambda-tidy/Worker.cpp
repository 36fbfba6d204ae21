#include "Worker.h"
#include "clang-tidy/tool/ClangTidyMain.h"
#include "driver/Subprocess.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace clang;

namespace gpulambda {
namespace {

bool ParsedToEnd = false;

/// After a fatal error clang instantiates no template, and findings are lost.
class CompletionWatcher : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    ParsedToEnd = !Context.getDiagnostics().hasFatalErrorOccurred();
  }
};

class WatchCompletion : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<CompletionWatcher>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddAfterMainAction; }
};

const FrontendPluginRegistry::Add<WatchCompletion>
    Registration("gpu-lambda-completion", "Notes a parse that stops early");

} // namespace

int runClangTidy(ArrayRef<const char *> Args) {
  // Before LLVM 22 the default hides findings in the project's own headers.
  static_cast<llvm::cl::opt<std::string> *>(
      llvm::cl::getRegisteredOptions().lookup("header-filter"))
      ->setInitialValue(".*");
  SmallVector<const char *> Argv(Args);
  const int Status =
      tidy::clangTidyMain(static_cast<int>(Argv.size()), Argv.data());
  const bool WasToParse = llvm::is_contained(Args, StringRef("-p"));
  return WasToParse && !ParsedToEnd ? WorkerIncomplete : Status;
}

} // namespace gpulambda
