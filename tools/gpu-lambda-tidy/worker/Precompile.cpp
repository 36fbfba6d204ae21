#include "Precompile.h"
#include "HeaderRecorder.h"
#include "SideRun.h"
#include "ast/DeviceParse.h"
#include "source/ArchDependence.h"
#include "source/ProjectFiles.h"
#include "support/Compat.h"
#include "support/Markers.h"
#include "support/Paths.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace gpulambda {
namespace {

struct PrecompileResult : Precompiled {
  HeaderRecorder *Recorder = nullptr;
  bool IsFit = false;
};

/// clang's own writer would not tell of a full disk.
class KeepInMemory : public RawPCHContainerWriter {
public:
  explicit KeepInMemory(Precompiled &Result) : Result(Result) {}

  std::unique_ptr<ASTConsumer> CreatePCHContainerGenerator(
      CompilerInstance &, const std::string &, const std::string &,
      std::unique_ptr<llvm::raw_pwrite_stream>,
      std::shared_ptr<PCHBuffer> Buffer) const override {
    Result.Binary = std::move(Buffer);
    return std::make_unique<ASTConsumer>();
  }

private:
  Precompiled &Result;
};

/// What clang would look at again at the end of every file has it read half of
/// the precompiled header, for diagnostics that system headers never show.
class EndOfFileWork : public SemaConsumer {
  void InitializeSema(Sema &S) override { Semantics = &S; }

  void HandleTranslationUnit(ASTContext &) override {
    compat::dropDeferredChecks(*Semantics);
    Semantics->UnusedLocalTypedefNameCandidates.clear();
    auto &Unused = Semantics->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
  }

  Sema *Semantics = nullptr;
};

class Completion : public SemaConsumer {
public:
  explicit Completion(PrecompileResult &Result) : Result(Result) {}

private:
  void InitializeSema(Sema &S) override { Semantics = &S; }

  void HandleTranslationUnit(ASTContext &Context) override {
    Preprocessor &PP = Semantics->PP;
    const SourceManager &SM = PP.getSourceManager();
    Result.IsFit = Result.Recorder->finish(Context);
    if (Result.Contents.Own.empty())
      return;
    // clang does not keep an error that waits for its function to be used.
    Result.IsFit &=
        llvm::all_of(Semantics->DeviceDeferredDiags, [&](const auto &Waiting) {
          return SM.isInSystemHeader(Waiting.first->getLocation());
        });
    markProjectFiles(PP);
    if (PP.getLangOpts().CUDA && namesArchMacro(parsedProjectFiles(PP), PP))
      Result.Architecture = architectureOf(PP);
  }

  PrecompileResult &Result;
  Sema *Semantics = nullptr;
};

class Precompile : public GeneratePCHAction {
public:
  Precompile(StringRef Lines, unsigned Architecture, PrecompileResult &Result)
      : Lines(Lines), Architecture(Architecture), Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (Architecture)
      defineArch(Compiler.getPreprocessor(), Architecture);
    Consumers.push_back(std::make_unique<Completion>(Result));
    Consumers.push_back(std::make_unique<EndOfFileWork>());
    Consumers.push_back(GeneratePCHAction::CreateASTConsumer(Compiler, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    Result.Recorder = new HeaderRecorder(PP, Result.Contents);
    PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Result.Recorder));
    PP.setPredefines(PP.getPredefines() + Lines.str());
    GeneratePCHAction::ExecuteAction();
  }

  StringRef Lines;
  unsigned Architecture;
  PrecompileResult &Result;
};

} // namespace

std::optional<Precompiled> precompile(CompilerInstance &Model, StringRef Lines,
                                      const HeaderContents *Base,
                                      unsigned Architecture) {
  const llvm::TimeTraceScope Phase("Precompiling");
  PrecompileResult Result;
  if (Base)
    Result.Contents = *Base;
  auto Containers = std::make_shared<PCHContainerOperations>();
  Containers->registerWriter(std::make_unique<KeepInMemory>(Result));
  const bool IsBuilt = runBeside(
      Model,
      [&](CompilerInvocation &Invocation) {
        Invocation.getFrontendOpts().OutputFile = "-";
        // The cache compares contents, which a fresh checkout leaves alone.
        Invocation.getFrontendOpts().IncludeTimestamps = false;
        Invocation.getFrontendOpts().DisableFree = true;
        Invocation.getLangOpts().PCHInstantiateTemplates = true;
        if (Architecture)
          Invocation.getFrontendOpts().PluginArgs[DevicePassMarker.str()];
        PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
        Options.MacroIncludes.clear();
        llvm::erase_if(Options.Includes, [](StringRef Path) {
          return !isWithin(Path, installedPath("include"));
        });
      },
      [&] { return std::make_unique<Precompile>(Lines, Architecture, Result); },
      Containers);
  // A library that leads to the project's code is no library.
  if (!IsBuilt || !Result.IsFit || (!Base && !Result.Contents.Own.empty()))
    return std::nullopt;
  return std::move(Result);
}

} // namespace gpulambda
