#include "checks/ModelCheck.h"
#include "ast/Attachment.h"
#include "ast/ExecutionSpace.h"
#include "ast/MacroAnnotations.h"

namespace gpulambda {

static constexpr std::pair<StringRef, std::vector<StringRef> AnalysisOptions::*>
    Lists[] = {{"Launchers", &AnalysisOptions::Launchers},
               {"DeviceAllocators", &AnalysisOptions::DeviceAllocators},
               {"HostOnlyTypes", &AnalysisOptions::HostOnlyTypes}};
static constexpr std::pair<StringRef, bool AnalysisOptions::*> Switches[] = {
    {"PageableMemory", &AnalysisOptions::PageableMemory},
    {"NvccPortability", &AnalysisOptions::NvccPortability},
    {"AssumeGpu", &AnalysisOptions::AssumeGpu}};

ModelCheck::ModelCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Tidy(*Context),
      Shared("gpu-lambda", Context->getOptions().CheckOptions, Context) {
  for (const auto &[Key, List] : Lists)
    for (StringRef Item : llvm::split(Shared.get(Key, ""), ';')) {
      Item = Item.trim();
      Item.consume_front("::");
      if (!Item.empty())
        (Settings.*List).push_back(Item);
    }
  for (const auto &[Key, Switch] : Switches)
    Settings.*Switch = Shared.get(Key, Settings.*Switch);
}

void ModelCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) {
  for (const auto &[Key, List] : Lists)
    Shared.store(Opts, Key, llvm::join(Settings.*List, ";"));
  for (const auto &[Key, Switch] : Switches)
    Shared.store(Opts, Key, Settings.*Switch);
}

void ModelCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                     Preprocessor *) {
  Macros = PP;
}

void ModelCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void ModelCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  auto *Made = attachedTo<Program>(*Result.Context);
  Model = Made ? Made->shared_from_this()
               : std::make_shared<Program>(*Result.Context, *Macros, Settings);
  attach(*Result.Context, Model.get());
  // It marks the functions that a macro would annotate in a CUDA build.
  Model->get<MacroAnnotations>();
  checkProgram(*Model);
}

void ModelCheck::onEndOfTranslationUnit() {
  if (Model.use_count() == 1) {
    if (auto *Sink = attachedTo<ModelSink>(Model->context()))
      Sink->take(*Model);
    attach<Program>(Model->context(), nullptr);
  }
  Model.reset();
}

void ModelCheck::offer(SourceLocation Loc, const Twine &Action,
                       const Fix &Edits) {
  if (!Edits.empty())
    note(Loc, "%0") << Action.str() << Edits;
}

void ModelCheck::noteLaunch(const Launch &L, const TagDecl *Tag) {
  const CallSite &Entry = Model->get<Launches>().entryOf(L, Tag);
  if (Entry.Site != L.Site)
    note(Entry.Site->getBeginLoc(), "passed to '%0' here")
        << displayName(*Entry.Callee);
  note(L.Site->getBeginLoc(),
       "%select{reaches a kernel through|given to the kernel}0 '%1' here")
      << annotationOf(*L.Callee).Kernel << displayName(*L.Callee);
  // A call over several lines has the callable far from its start.
  for (const Expr *Arg : Entry.Args)
    if (classOf(Arg->getType()) == Tag && !isa<LambdaExpr>(stripCopies(Arg)) &&
        Model->sources().getExpansionLineNumber(Arg->getBeginLoc()) !=
            Model->sources().getExpansionLineNumber(Entry.Site->getBeginLoc()))
      note(Arg->getBeginLoc(), "as this argument");
}

} // namespace gpulambda
