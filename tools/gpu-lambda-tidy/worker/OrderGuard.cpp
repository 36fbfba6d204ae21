#include "OrderGuard.h"
#include "ast/Types.h"
#include "driver/commands/IncludeScanner.h"
#include "source/Pragmas.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpulambda {

OrderGuard::OrderGuard(Preprocessor &PP, HeaderContents Precompiled,
                       std::function<void()> GiveUp)
    : PP(PP), Contents(std::move(Precompiled)), GiveUp(std::move(GiveUp)),
      ReachedAt(Contents.Includes.size()),
      Awaited(Contents.Includes[HeaderContents::Requested].size()) {
  reach(HeaderContents::Prelude, {});
  PP.setTokenWatcher([this](const Token &T) { seeToken(T); });
}

void OrderGuard::require(bool Condition) const {
  if (!Condition)
    GiveUp();
}

bool OrderGuard::isInProject(Location Loc) const {
  const SourceManager &SM = PP.getSourceManager();
  Loc = SM.getExpansionLoc(Loc);
  return Loc.isValid() && !SM.isInSystemHeader(Loc) &&
         SM.getFileEntryRefForID(SM.getFileID(Loc));
}

std::optional<unsigned> OrderGuard::indexOf(OptionalFileEntryRef File) {
  if (!File)
    return std::nullopt;
  auto [Entry, IsNew] = Indices.try_emplace(&File->getFileEntry());
  if (IsNew)
    Entry->second = Contents.find(*File);
  return Entry->second;
}

std::optional<unsigned> OrderGuard::fileAt(Location Loc) {
  const SourceManager &SM = PP.getSourceManager();
  return indexOf(
      SM.getFileEntryRefForID(SM.getFileID(SM.getExpansionLoc(Loc))));
}

void OrderGuard::reach(unsigned File, Location Hash) {
  if (ReachedAt[File])
    return;
  ReachedAt[File] = LastReached = Hash;
  Awaited -= llvm::count(Contents.Includes[HeaderContents::Requested], File);
  for (const unsigned Included : Contents.Includes[File])
    reach(Included, Hash);
}

/// Files are numbered in the order in which the precompiled header read them.
void OrderGuard::requireOrder(unsigned File, bool IsOrderFree) {
  for (const unsigned Other : Contents.Includes[HeaderContents::Requested])
    if (Other < File && !ReachedAt[Other])
      require(IsOrderFree && !llvm::is_contained(Contents.Ordered, Other));
}

/// A plain parse would show it to the later headers, as an overload or a
/// specialisation, where argument-dependent lookup does not.
bool OrderGuard::mayBeFoundByLibrary(const Decl &Early) const {
  const auto *Namespace = dyn_cast<NamespaceDecl>(&Early);
  if (const auto *Using = dyn_cast<UsingDirectiveDecl>(&Early))
    return isInProject(Using->getNominatedNamespace()->getLocation()) &&
           llvm::any_of(Using->getNominatedNamespace()->decls(),
                        [&](const Decl *D) { return mayBeFoundByLibrary(*D); });
  if (isa<LinkageSpecDecl>(Early) ||
      (Namespace && (Namespace->isAnonymousNamespace() ||
                     Namespace->getFirstDecl()->isFromASTFile())))
    return llvm::any_of(cast<DeclContext>(Early).noload_decls(),
                        [&](const Decl *D) { return mayBeFoundByLibrary(*D); });
  const FunctionDecl *F = Early.getAsFunction();
  if (!F || isa<CXXMethodDecl>(F) ||
      (F->getIdentifier() && !Contents.mentions(F->getName())))
    return false;
  return llvm::none_of(F->parameters(), [&](const ParmVarDecl *Param) {
    const CXXRecordDecl *Class = classOf(Param->getType());
    return Class && (isInProject(Class->getLocation()) ||
                     Class->getEnclosingNamespaceContext()->Equals(
                         F->getEnclosingNamespaceContext()));
  });
}

bool OrderGuard::isVisible(Location Declared, Location Used) {
  const std::optional<unsigned> File = fileAt(Declared);
  if (!File)
    return true;
  const std::optional<Location> Hash = ReachedAt[*File];
  return Hash && (Hash->isInvalid() ||
                  PP.getSourceManager().isBeforeInTranslationUnit(*Hash, Used));
}

void OrderGuard::InclusionDirective(Location Hash, const Token &,
                                    StringRef Name, bool, CharSourceRange,
                                    OptionalFileEntryRef File, StringRef,
                                    StringRef, const Module *, bool,
                                    SrcMgr::CharacteristicKind Kind) {
  if (!isEarly())
    return;
  const std::optional<unsigned> Index = indexOf(File);
  if (!Index || ReachedAt[*Index])
    return;
  // Otherwise the header would be the project's code, or part of a namespace.
  require(!isInProject(Hash) || SrcMgr::isSystem(Kind));
  require(OpenBraces == 0);
  for (const auto &[Macro, Meaning] : FirstMeanings)
    require(PP.getMacroInfo(Macro) == Meaning);
  reach(*Index, Hash);
  requireOrder(*Index, isOrderFree(Name) || !isInProject(Hash));
  for (const unsigned Ordered : Contents.Ordered)
    if (ReachedAt[Ordered] == Hash)
      requireOrder(Ordered, false);
}

void OrderGuard::FileChanged(Location Loc, FileChangeReason,
                             SrcMgr::CharacteristicKind, FileID) {
  const unsigned Errors = PP.getDiagnostics().getNumErrors();
  require(Errors == ErrorsSeen || !IsInLibrary);
  ErrorsSeen = Errors;
  IsInLibrary = !isInProject(Loc);
}

void OrderGuard::PragmaDirective(Location Loc, PragmaIntroducerKind) {
  if (!isEarly() || fileAt(Loc))
    return;
  const SourceManager &SM = PP.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  const StringRef Line =
      SM.getBufferData(File).substr(Offset).split('\n').first;
  // A library undoes its own, but for headers such as <pshpack1.h>.
  require(reachOfPragma(Line) != PragmaReach::Onwards ||
          !(isInProject(Loc) || Line.contains("pack")));
}

void OrderGuard::changeMacro(const Token &Name, const MacroInfo *Before) {
  const SourceManager &SM = PP.getSourceManager();
  const Location Loc = Name.getLocation();
  // A precompiled header without a guard, such as <cassert>, is read again.
  if (!isEarly() || !SM.getFileEntryRefForID(SM.getFileID(Loc)) || fileAt(Loc))
    return;
  const StringRef Text = Name.getIdentifierInfo()->getName();
  // The C++ library announces its parts, and others then use them or their own.
  if (Text.starts_with("__cpp_lib_") && !isInProject(Loc))
    return;
  if (Contents.mentions(Text))
    FirstMeanings.try_emplace(Name.getIdentifierInfo(), Before);
}

void OrderGuard::readMacro(const Token &Name, const MacroDefinition &Macro) {
  const Location Used = Name.getLocation();
  if (isEarly() && Macro.getMacroInfo() && isInProject(Used))
    require(isVisible(Macro.getMacroInfo()->getDefinitionLoc(), Used));
}

void OrderGuard::seeToken(const Token &T) {
  if (!isEarly() || T.isAnnotation() || !isInProject(T.getLocation()))
    return;
  HasEarlyCode = true;
  OpenBraces += T.is(tok::l_brace) - T.is(tok::r_brace);
}

void OrderGuard::finish(ASTContext &Context) {
  require(!isEarly());
  if (!HasEarlyCode)
    return;
  // A later header may clash with a name that was the project's alone.
  require(!PP.getDiagnostics().hasErrorOccurred());
  using namespace ast_matchers;
  const auto Target = decl().bind("target");
  const auto Overloads = unresolvedLookupExpr().bind("use");
  const auto Uses = decl(eachOf(
      forEachDescendant(expr(anyOf(declRefExpr(to(Target)),
                                   memberExpr(member(Target)), Overloads))
                            .bind("use")),
      forEachDescendant(
          typeLoc(loc(qualType(hasDeclaration(Target)))).bind("use")),
      findAll(
          usingDecl(hasAnyUsingShadowDecl(hasTargetDecl(Target))).bind("use")),
      findAll(usingDirectiveDecl().bind("use"))));
  const SourceManager &SM = PP.getSourceManager();
  for (const Decl *Top : Context.getTranslationUnitDecl()->noload_decls()) {
    if (!isInProject(Top->getBeginLoc()) ||
        !SM.isBeforeInTranslationUnit(Top->getBeginLoc(), LastReached))
      continue;
    require(!mayBeFoundByLibrary(*Top));
    for (const BoundNodes &Match : match(Uses, *Top, Context)) {
      const Location Used = SM.getExpansionLoc(
          Match.getMap().at("use").getSourceRange().getBegin());
      SmallVector<const Decl *> Meant;
      if (const auto *Name = Match.getNodeAs<UnresolvedLookupExpr>("use")) {
        // An operator, or a call that ADL resolves, needs none of those found.
        if (!Name->requiresADL())
          Meant.append(Name->decls_begin(), Name->decls_end());
      } else if (const auto *Using =
                     Match.getNodeAs<UsingDirectiveDecl>("use")) {
        Meant.push_back(Using->getNominatedNamespace());
      } else {
        Meant.push_back(Match.getNodeAs<Decl>("target"));
      }
      require(Used.isInvalid() || Meant.empty() ||
              llvm::any_of(Meant, [&](const Decl *D) {
                return llvm::any_of(D->redecls(), [&](const Decl *Again) {
                  return isVisible(Again->getLocation(), Used);
                });
              }));
    }
  }
}

} // namespace gpulambda
