#include "ast/DeviceParse.h"
#include "ast/Attachment.h"
#include "source/ArchDependence.h"
#include "support/Markers.h"
#include "support/ProjectMacros.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace gpulambda {
namespace {

/// A check cannot otherwise reach the command of its own parse.
class OfferCompiler : public ASTConsumer {
public:
  explicit OfferCompiler(CompilerInstance &Compiler) : Compiler(Compiler) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    // A precompiled header cannot hold an attachment.
    if (Context.TUKind == TU_Complete)
      attach(Context, &Compiler);
  }

private:
  CompilerInstance &Compiler;
};

class OfferAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<OfferCompiler>(Compiler);
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return Compiler.getLangOpts().CUDA;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<OfferAction>
    Registration("gpu-lambda-compiler", "Lets the checks parse a file again");

class DeviceAction : public ASTFrontendAction {
public:
  explicit DeviceAction(unsigned Architecture) : Architecture(Architecture) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    defineInProject(Compiler.getPreprocessor(),
                    archMacro(Compiler.getLangOpts()),
                    Compiler.getLangOpts().HIP ? 1 : Architecture);
    return std::make_unique<ASTConsumer>();
  }

  unsigned Architecture;
};

std::shared_ptr<CompilerInvocation> invocationLike(CompilerInstance &Host) {
  auto Copy = std::make_shared<CompilerInvocation>(Host.getInvocation());
  Copy->getFrontendOpts().PluginArgs[DevicePassMarker.str()];
  Copy->getDependencyOutputOpts() = {};
  // An editor's unsaved text now belongs to the host pass.
  PreprocessorOptions &Options = Copy->getPreprocessorOpts();
  Options.RetainRemappedFileBuffers = false;
  for (auto &[Name, Buffer] : Options.RemappedFileBuffers) {
    const OptionalFileEntryRef File =
        Host.getFileManager().getOptionalFileRef(Name);
    Buffer = llvm::MemoryBuffer::getMemBufferCopy(
                 File ? Host.getSourceManager()
                            .getMemoryBufferForFileOrFake(*File)
                            .getBuffer()
                      : "",
                 Name)
                 .release();
  }
  return Copy;
}

} // namespace

std::unique_ptr<DeviceParse> DeviceParse::run(const ASTContext &Host,
                                              unsigned Architecture) {
  auto *Compiler = attachedTo<CompilerInstance>(Host);
  return std::unique_ptr<DeviceParse>(
      Compiler ? new DeviceParse(*Compiler, Architecture) : nullptr);
}

DeviceParse::DeviceParse(CompilerInstance &Host, unsigned Architecture)
    : Action(std::make_unique<DeviceAction>(Architecture)) {
#if LLVM_VERSION_MAJOR >= 22
  Compiler = std::make_unique<CompilerInstance>(
      invocationLike(Host), Host.getPCHContainerOperations());
  Compiler->setVirtualFileSystem(&Host.getVirtualFileSystem());
#else
  Compiler =
      std::make_unique<CompilerInstance>(Host.getPCHContainerOperations());
  Compiler->setInvocation(invocationLike(Host));
#endif
  Compiler->setFileManager(&Host.getFileManager());
  Compiler->createDiagnostics(this, /*ShouldOwnClient=*/false);
  HasBegun = Compiler->createTarget() &&
             Action->BeginSourceFile(
                 *Compiler, Compiler->getFrontendOpts().Inputs.front());
  IsWhole = HasBegun && !llvm::errorToBool(Action->Execute()) && IsWhole;
}

DeviceParse::~DeviceParse() {
  if (HasBegun)
    Action->EndSourceFile();
}

ASTContext *DeviceParse::context() const {
  return IsWhole ? &Compiler->getASTContext() : nullptr;
}

Preprocessor &DeviceParse::preprocessor() const {
  return Compiler->getPreprocessor();
}

void DeviceParse::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                   const Diagnostic &Info) {
  IsWhole &= Level != DiagnosticsEngine::Fatal;
  if (Level != DiagnosticsEngine::Note)
    IsInError = Level >= DiagnosticsEngine::Error;
  if (Level >= DiagnosticsEngine::Error) {
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Errors.push_back({{}, Message.str().str()});
  }
  if (IsInError && Info.getLocation().isValid())
    Errors.back().Places.push_back(Info.getLocation());
}

} // namespace gpulambda
