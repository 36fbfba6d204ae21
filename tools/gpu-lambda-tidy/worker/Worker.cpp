#include "Worker.h"
#include "EarlyDevicePass.h"
#include "IncludeTrace.h"
#include "Omissions.h"
#include "OrderGuard.h"
#include "Precompile.h"
#include "Shortcuts.h"
#include "Survey.h"
#include "ast/Attachment.h"
#include "checks/ModelCheck.h"
#include "checks/memory/MemoryFindings.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang-tidy/tool/ClangTidyMain.h"
#include "dialect/ParseKind.h"
#include "driver/cache/Inputs.h"
#include "driver/cache/Opening.h"
#include "driver/run/Analysis.h"
#include "driver/run/Overlay.h"
#include "driver/run/TimeTrace.h"
#include "driver/run/Transfer.h"
#include "driver/run/WorkerProtocol.h"
#include "support/Encoding.h"
#include "support/Lines.h"
#include "support/Output.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/CommandLine.h"

using namespace clang;
namespace cl = llvm::cl;

namespace gpulambda {
namespace {

class WorkerFiles : public InputRecorder {
public:
  using InputRecorder::InputRecorder;

  /// LLVM's YAML reader stops at a byte that is not UTF-8, even in a comment.
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = InputRecorder::openFileForRead(Path);
    if (!File || !StringRef(Path.str()).ends_with("/.clang-tidy"))
      return File;
    auto Text = (*File)->getBuffer(Path);
    if (!Text)
      return Text.getError();
    Mended.addFile(Path, 0,
                   llvm::MemoryBuffer::getMemBufferCopy(
                       asUtf8((*Text)->getBuffer()), Path));
    return Mended.openFileForRead(Path);
  }

private:
  llvm::vfs::InMemoryFileSystem Mended;
};

struct Task {
  cl::opt<std::string> Scratch{StringRef(worker::ScratchOption)};
  cl::opt<bool> OnlyOurs{StringRef(worker::OnlyOursOption)};
  cl::opt<bool> SpareCore{StringRef(worker::SpareCoreOption)};
  cl::opt<bool> Trace{StringRef(worker::TraceOption)};
  cl::opt<std::string> Precompile{StringRef(worker::PrecompileOption)};
  cl::opt<std::string> Contents{StringRef(worker::ContentsOption)};
  cl::opt<std::string> DeviceBinary{StringRef(worker::DeviceBinaryOption)};
  cl::opt<std::string> DeviceContents{StringRef(worker::DeviceContentsOption)};
  cl::opt<std::string> OverlayFolder{StringRef(worker::OverlayOption)};

  IntrusiveRefCntPtr<InputRecorder> Files;
  std::vector<Finding> Findings;

  bool IsPrecompiling = false;
  bool IsParsedToEnd = false;

  bool write(const Twine &Name, StringRef Text) const {
    return !llvm::errorToBool(writeText(Scratch + "/" + Name, Text));
  }

  /// Adds those that clang-tidy has had since the last call.
  bool saveFindings(DiagnosticsEngine &Engine) {
    llvm::append_range(
        Findings,
        takeFindings(*static_cast<tidy::ClangTidyDiagnosticConsumer *>(
            Engine.getClient())));
    return write(worker::FindingsFile, encodeFindings(Findings));
  }

  /// Freeing the AST would take as long as some parses.
  [[noreturn]] void end(int Status) const {
    // The device pass may end the process too, from its own thread.
    static std::mutex Once;
    Once.lock();
    // Half a list would let a stale result pass.
    if (!write(worker::InputsFile, Files->inputs()))
      write(worker::InputsFile, "");
    writeTimeTrace();
    llvm::outs().flush();
    std::_Exit(Status);
  }
};

/// Null but in a worker.
Task *Current = nullptr;

class GuardedShortcuts : public Shortcuts {
public:
  GuardedShortcuts(OrderGuard &Guard, worker::Status OnError)
      : Guard(Guard), OnError(OnError) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (!Group.isNull() && !(*Group.begin())->isFromASTFile())
      Guard.proceed((*Group.begin())->getASTContext());
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    Shortcuts::HandleTranslationUnit(Context);
    if (!Guard.finish(Context))
      Current->end(OnError);
  }

private:
  OrderGuard &Guard;
  const worker::Status OnError;
};

/// Saves the unit's facts, for the analysis of the whole program.
class FactWriter : public ASTConsumer, public ModelSink {
  void HandleTranslationUnit(ASTContext &Context) override {
    attach<ModelSink>(Context, this);
  }

  void take(const Program &P) override {
    // With launchers of the project's own, device code may be in any file.
    if (llvm::any_of(P.ownDescriptions(), [](const Description *Own) {
          return !Own->Launchers.empty();
        }))
      Current->write(worker::HostOnlyFile, "");
    const std::string Facts = serialise(lowerWithFixes(P));
    Current->saveFindings(P.context().getDiagnostics());
    addOmissions(P, Current->Findings);
    if (!Current->write(worker::FactsFile, Facts))
      Current->end(worker::Incomplete);
  }
};

/// Takes the findings from clang-tidy when the file is done.
class CompletionWatcher : public ASTConsumer {
public:
  explicit CompletionWatcher(DiagnosticsEngine &Engine) : Engine(Engine) {}

  ~CompletionWatcher() override {
    const bool IsWritten = Current->saveFindings(Engine);
    // The engine notes a fatal error only when it is told of the next
    // diagnostic.
    Engine.setLastDiagnosticIgnored(true);
    // After a fatal error clang instantiates no template, and findings are
    // lost.
    Current->IsParsedToEnd =
        IsWritten && HasReachedEnd && !Engine.hasFatalErrorOccurred();
    if (Current->OnlyOurs && !isProfiled())
      Current->end(Current->IsParsedToEnd ? 0 : worker::Incomplete);
  }

  void HandleTranslationUnit(ASTContext &) override { HasReachedEnd = true; }

private:
  static bool isProfiled() {
    return cl::getRegisteredOptions()
        .lookup("enable-check-profile")
        ->getNumOccurrences();
  }

  DiagnosticsEngine &Engine;
  /// Not so if clang refuses a precompiled header, which is no fatal error.
  bool HasReachedEnd = false;
};

/// Joins clang-tidy's parse, and none that is run beside it.
class WorkerPlugin : public PluginASTAction {
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return Current && !Current->IsPrecompiling && !isDevicePass(Compiler);
  }
};

int writePrecompiled(CompilerInstance &Compiler, const HeaderContents *Base,
                     unsigned Architecture = 0) {
  Current->IsPrecompiling = true;
  const std::optional<Precompiled> Made =
      precompile(Compiler, Current->Precompile, Base, Architecture);
  if (!Made)
    return worker::HeadersDoNotFit;
  const llvm::SmallVectorImpl<char> &Bytes = Made->Binary->Data;
  const StringRef Suffix = Architecture ? StringRef(worker::DeviceSuffix) : "";
  if (!Current->write(worker::PrecompiledFile + Suffix,
                      {Bytes.data(), Bytes.size()}) ||
      !Current->write(worker::ContentsFile + Suffix,
                      Made->Contents.serialise()))
    return worker::Incomplete;
  return !Architecture && Made->Architecture
             ? writePrecompiled(Compiler, Base, Made->Architecture)
             : 0;
}

[[noreturn]] void endWithTrace(const HeaderList &Names, int Status) {
  Current->end(Current->write(worker::TraceFile, textOf(Names))
                   ? Status
                   : worker::Incomplete);
}

HeaderContents readContents(StringRef Path) {
  std::optional<HeaderContents> Contents = HeaderContents::read(Path);
  if (!Contents)
    Current->end(worker::HeadersDoNotFit);
  return std::move(*Contents);
}

std::unique_ptr<ASTConsumer> guard(Preprocessor &PP, HeaderContents Contents,
                                   worker::Status OnError) {
  auto Guard = std::make_unique<OrderGuard>(
      PP, std::move(Contents), [](const HeaderList &Fitting) {
        endWithTrace(Fitting, worker::FewerHeadersFit);
      });
  auto Consumer = std::make_unique<GuardedShortcuts>(*Guard, OnError);
  PP.addPPCallbacks(std::move(Guard));
  return Consumer;
}

class Prepare : public WorkerPlugin {
  ActionType getActionType() override { return AddBeforeMainAction; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    // So far they are about the command and the configuration.
    Current->saveFindings(Compiler.getDiagnostics());
    if (llvm::any_of(Current->Findings, isBadOption))
      Current->end(worker::Incomplete);
    if (Current->Trace)
      return traceIncludes(
          [](const HeaderList &Names) { endWithTrace(Names, 0); });
    std::optional<HeaderContents> Contents;
    if (!Current->Contents.empty())
      Contents = readContents(Current->Contents);
    if (!Current->Precompile.empty())
      Current->end(writePrecompiled(Compiler, Contents ? &*Contents : nullptr));
    if (Current->OnlyOurs && Current->Findings.empty() &&
        Current->OverlayFolder.empty() &&
        !mayHoldGpuCode(Compiler, Contents ? &*Contents : nullptr))
      Current->write(worker::HostOnlyFile, "yes");
    if (!Current->OnlyOurs)
      return std::make_unique<ASTConsumer>();
    if (!Contents)
      return std::make_unique<Shortcuts>();
    // Should it crash, the file is parsed again without the headers, and so
    // without it.
    if (Current->SpareCore)
      startDevicePassEarly(Compiler);
    return guard(Compiler.getPreprocessor(), std::move(*Contents),
                 worker::HeadersDoNotFit);
  }
};

class HastenDevicePass : public PluginASTAction {
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return Current && Current->OnlyOurs && !Current->IsPrecompiling &&
           isDevicePass(Compiler);
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Current->DeviceBinary.empty())
      return std::make_unique<Shortcuts>();
    Compiler.getPreprocessorOpts().ImplicitPCHInclude = Current->DeviceBinary;
    // The libraries' headers serve a device pass that has errors.
    return guard(Compiler.getPreprocessor(),
                 readContents(Current->DeviceContents),
                 worker::FewerHeadersFit);
  }
};

class WriteFacts : public WorkerPlugin {
  ActionType getActionType() override { return AddBeforeMainAction; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<FactWriter>();
  }
};

class WatchCompletion : public WorkerPlugin {
  ActionType getActionType() override { return AddAfterMainAction; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<CompletionWatcher>(Compiler.getDiagnostics());
  }
};

const FrontendPluginRegistry::Add<Prepare>
    Preparation("gpu-lambda-task", "Does what the worker was started for");
const FrontendPluginRegistry::Add<HastenDevicePass>
    Haste("gpu-lambda-shortcuts", "Takes the shortcuts in the device pass too");
const FrontendPluginRegistry::Add<WriteFacts>
    Facts("gpu-lambda-facts", "Saves the facts of the flow analysis");
const FrontendPluginRegistry::Add<WatchCompletion>
    Completion("gpu-lambda-completion", "Notes a parse that stops early");

} // namespace

using FileSystem = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;
FileSystem realFileSystem() asm("__real__ZN4llvm3vfs17getRealFileSystemEv");
// NOLINTNEXTLINE(misc-use-internal-linkage): the linker sends calls here.
FileSystem tidyFileSystem() asm("__wrap__ZN4llvm3vfs17getRealFileSystemEv");
FileSystem tidyFileSystem() {
  return Current ? FileSystem(Current->Files) : realFileSystem();
}

int runClangTidy(ArrayRef<const char *> Args) {
  static Task Given;
  Given.Files = llvm::makeIntrusiveRefCnt<WorkerFiles>(
      llvm::makeIntrusiveRefCnt<Overlay>(realFileSystem(), Given.OverlayFolder),
      Given.Contents);
  Current = &Given;
  // Before LLVM 22 the default hides findings in the project's own headers.
  static_cast<cl::opt<std::string> *>(
      cl::getRegisteredOptions().lookup("header-filter"))
      ->setInitialValue(".*");
  SmallVector<const char *> Argv(Args);
  const int Status =
      tidy::clangTidyMain(static_cast<int>(Argv.size()), Argv.data());
  if (Given.Scratch.empty())
    return Status;
  Given.end(Given.IsParsedToEnd ? Status : worker::Incomplete);
}

} // namespace gpulambda
