#include "NotAnalysed.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace gpulambda {
namespace {

/// clangd drops the arguments of plugins, so a macro carries the cause, in hex.
constexpr llvm::StringLiteral CauseMacro = "__GPU_LAMBDA_NOT_ANALYSED__=x";

class ReportCause : public PluginASTAction {
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    for (const auto &[Definition, IsUndef] :
         Compiler.getPreprocessorOpts().Macros)
      if (StringRef Hex = Definition; Hex.consume_front(CauseMacro))
        return llvm::tryGetFromHex(Hex, Cause);
    return false;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
    const SourceManager &SM = Compiler.getSourceManager();
    if (!Compiler.getPreprocessorOpts().GeneratePreamble)
      Diagnostics.Report(
          SM.getLocForStartOfFile(SM.getMainFileID()),
          Diagnostics.getCustomDiagID(DiagnosticsEngine::Error,
                                      "this file was not analysed: %0"))
          << Cause;
    // Without its command, the file's errors would be false ones.
    Diagnostics.setSuppressAllDiagnostics(true);
    return std::make_unique<ASTConsumer>();
  }

  ActionType getActionType() override { return AddAfterMainAction; }

  std::string Cause;
};

const FrontendPluginRegistry::Add<ReportCause>
    Registration("gpu-lambda-not-analysed", "Says why a file has no command");

} // namespace

tooling::CompileCommand notAnalysedCommand(StringRef File, StringRef Cause) {
  return {llvm::sys::path::parent_path(File),
          File,
          {"clang++", ("-D" + CauseMacro + llvm::toHex(Cause)).str(), "-xc++",
           File.str()},
          ""};
}

} // namespace gpulambda
