#include "Precompile.h"
#include "SideRun.h"
#include "driver/commands/IncludeScanner.h"
#include "support/DriverCompat.h"
#include "support/Paths.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include <map>

using namespace clang;

namespace gpulambda {
namespace {

struct Gathered : Precompiled {
  bool HasProjectCode = false;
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

class IncludeGraph : public PPCallbacks {
public:
  IncludeGraph(const SourceManager &SM, size_t RequestStart, Gathered &Result)
      : SM(SM), RequestStart(RequestStart), Result(Result) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      return;
    const auto [From, Offset] = SM.getDecomposedLoc(Hash);
    unsigned Includer = Offset < RequestStart ? HeaderContents::Prelude
                                              : HeaderContents::Requested;
    if (const OptionalFileEntryRef Real = SM.getFileEntryRefForID(From))
      Includer = indexOf(*Real);
    // The checks do not look for the project's code in a precompiled header.
    Result.HasProjectCode |=
        !SrcMgr::isSystem(Kind) && !SM.isInSystemHeader(Hash) &&
        !isWithin(File->getName(), installedPath("include"));
    const unsigned Included = indexOf(*File);
    Result.Contents.Includes[Includer].push_back(Included);
    if (Includer == HeaderContents::Requested && !isOrderFree(Name))
      Result.Contents.Ordered.push_back(Included);
  }

  void see(const Token &T) {
    if (const IdentifierInfo *Name =
            T.isAnnotation() || T.is(tok::raw_identifier)
                ? nullptr
                : T.getIdentifierInfo())
      Users[Name].insert(Current);
  }

  std::string listOfNames() const {
    std::map<StringRef, ArrayRef<unsigned>> Sorted;
    for (const auto &[Name, Files] : Users)
      Sorted[Name->getName()] = Files.getArrayRef();
    std::string Lines;
    for (const auto &[Name, Files] : Sorted) {
      Lines += Name;
      for (const unsigned File : Files)
        Lines += ' ' + std::to_string(File);
      Lines += '\n';
    }
    return Lines;
  }

private:
  void FileChanged(SourceLocation Loc, FileChangeReason,
                   SrcMgr::CharacteristicKind, FileID) override {
    const OptionalFileEntryRef File =
        SM.getFileEntryRefForID(SM.getFileID(Loc));
    Current = File ? indexOf(*File) : HeaderContents::Prelude;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    see(Name);
  }

  unsigned indexOf(FileEntryRef File) {
    auto [Entry, IsNew] = Indices.try_emplace(&File.getFileEntry());
    if (IsNew)
      Entry->second = Result.Contents.add(File);
    return Entry->second;
  }

  const SourceManager &SM;
  size_t RequestStart;
  Gathered &Result;
  llvm::DenseMap<const FileEntry *, unsigned> Indices;
  unsigned Current = HeaderContents::Prelude;
  llvm::DenseMap<const IdentifierInfo *, llvm::SmallSetVector<unsigned, 2>>
      Users;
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

class Precompile : public GeneratePCHAction {
public:
  Precompile(StringRef Lines, Gathered &Result)
      : Lines(Lines), Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<EndOfFileWork>());
    Consumers.push_back(GeneratePCHAction::CreateASTConsumer(Compiler, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto *Graph = new IncludeGraph(PP.getSourceManager(),
                                   PP.getPredefines().size(), Result);
    PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Graph));
    // The tokens of directives too.
    PP.setPreprocessToken(true);
    PP.setTokenWatcher([Graph](const Token &T) { Graph->see(T); });
    PP.setPredefines(PP.getPredefines() + Lines.str());
    GeneratePCHAction::ExecuteAction();
    Result.Contents.Names = Graph->listOfNames();
  }

  StringRef Lines;
  Gathered &Result;
};

} // namespace

std::optional<Precompiled> precompile(CompilerInstance &Model,
                                      StringRef Lines) {
  Gathered Result;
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
        PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
        Options.MacroIncludes.clear();
        llvm::erase_if(Options.Includes, [](StringRef Path) {
          return !isWithin(Path, installedPath("include"));
        });
      },
      [&] { return std::make_unique<Precompile>(Lines, Result); }, Containers);
  if (!IsBuilt || Result.HasProjectCode)
    return std::nullopt;
  return Precompiled{std::move(Result.Binary), std::move(Result.Contents)};
}

} // namespace gpulambda
