#include "checks/ModelCheck.h"
#include "model/Spaces.h"

namespace gpulambda {

static constexpr std::pair<StringRef, std::vector<StringRef> ModelOptions::*>
    Lists[] = {{"Launchers", &ModelOptions::Launchers},
               {"DeviceAllocators", &ModelOptions::DeviceAllocators},
               {"HostOnlyTypes", &ModelOptions::HostOnlyTypes}};
static constexpr std::pair<StringRef, bool ModelOptions::*> Switches[] = {
    {"PageableMemory", &ModelOptions::PageableMemory},
    {"NvccPortability", &ModelOptions::NvccPortability},
    {"AssumeGpu", &ModelOptions::AssumeGpu}};

ModelCheck::ModelCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context),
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
  // The checks of a translation unit run in turn, on one thread.
  thread_local std::weak_ptr<Program> Current;
  Model = Current.lock();
  if (!Model)
    Current = Model =
        std::make_shared<Program>(*Result.Context, *Macros, Settings);
  checkProgram(*Model);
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
