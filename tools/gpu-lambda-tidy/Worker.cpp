#include "Worker.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang-tidy/tool/ClangTidyMain.h"
#include "driver/Subprocess.h"
#include "driver/Transfer.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace clang;

namespace gpulambda {
namespace {

bool ParsedToEnd = false;

llvm::cl::opt<std::string> &tidyOption(StringRef Name) {
  return *static_cast<llvm::cl::opt<std::string> *>(
      llvm::cl::getRegisteredOptions().lookup(Name));
}

/// Takes the findings from clang-tidy when the file is done.
class CompletionWatcher : public ASTConsumer {
public:
  explicit CompletionWatcher(DiagnosticsEngine &Engine) : Engine(Engine) {}

  ~CompletionWatcher() override {
    std::vector<tooling::Diagnostic> Findings;
    for (tidy::ClangTidyError &Error :
         static_cast<tidy::ClangTidyDiagnosticConsumer *>(Engine.getClient())
             ->take()) {
      if (Error.IsWarningAsError)
        Error.DiagLevel = tooling::Diagnostic::Error;
      Findings.push_back(Error);
    }
    const bool IsWritten = !llvm::errorToBool(llvm::writeToOutput(
        (tidyOption("export-fixes").getValue() + EncodedSuffix).str(),
        [&](raw_ostream &OS) {
          OS << encodeFindings(std::move(Findings));
          return llvm::Error::success();
        }));
    // The engine notes a fatal error only when it is told of the next
    // diagnostic.
    Engine.setLastDiagnosticIgnored(true);
    // After a fatal error clang instantiates no template, and findings are
    // lost.
    ParsedToEnd = IsWritten && !Engine.hasFatalErrorOccurred();
  }

private:
  DiagnosticsEngine &Engine;
};

class WatchCompletion : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<CompletionWatcher>(Compiler.getDiagnostics());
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
  tidyOption("header-filter").setInitialValue(".*");
  SmallVector<const char *> Argv(Args);
  const int Status =
      tidy::clangTidyMain(static_cast<int>(Argv.size()), Argv.data());
  const bool WasToParse = llvm::is_contained(Args, StringRef("-p"));
  return WasToParse && !ParsedToEnd ? WorkerIncomplete : Status;
}

} // namespace gpulambda
