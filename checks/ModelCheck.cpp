#include "checks/ModelCheck.h"
#include "ast/ExecutionSpace.h"
#include "ast/MacroAnnotations.h"
#include "clang/AST/ASTLambda.h"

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
  if (!Settings.Launchers.empty())
    HasOwnLaunchers = true;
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
  // It marks the functions that a macro would annotate in a CUDA build.
  Model->get<MacroAnnotations>();
  checkProgram(*Model);
}

void ModelCheck::offer(SourceLocation Loc, const Twine &Action,
                       const Fix &Edits) {
  if (!Edits.empty())
    note(Loc, "%0") << Action.str() << Edits;
}

void ModelCheck::noteUses(ArrayRef<const DeviceUse *> Uses) {
  constexpr size_t MostUses = 4;
  const SourceManager &SM = Model->sources();
  llvm::SmallDenseSet<unsigned> Lines;
  auto IsNewLine = [&](SourceLocation Loc) {
    return Loc.isValid() && !SM.isInSystemHeader(SM.getExpansionLoc(Loc)) &&
           Lines.insert(SM.getExpansionLineNumber(Loc)).second;
  };
  const DeviceUse &First = *Uses.front();
  IsNewLine(First.Site->getExprLoc());
  for (const DeviceUse *Use : Uses)
    if (Lines.size() < MostUses && IsNewLine(Use->Site->getExprLoc()))
      note(Use->Site->getExprLoc(), "also used here");
  bool IsLaunchNoted = !First.From;
  for (const CallFrame *In = First.In; In; In = In->Caller) {
    if (!In->IsOnDevice && !std::exchange(IsLaunchNoted, true) &&
        IsNewLine(First.From->Site->getBeginLoc()))
      note(First.From->Site->getBeginLoc(), "launched here");
    if (In->IsOnDevice && isLambdaCallOperator(In->Function) &&
        IsNewLine(In->Function->getLocation()))
      note(In->Function->getLocation(), "in this lambda");
    if (In->Made.Site && IsNewLine(In->Made.Site->getBeginLoc()))
      note(In->Made.Site->getBeginLoc(),
           "'%0' is %select{called|launched}1 here")
          << displayName(*In->Function) << annotationOf(*In->Function).Kernel;
  }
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
