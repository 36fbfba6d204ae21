#pragma once

#include "analysis/DeviceUses.h"
#include "checks/Catalog.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "source/SourceText.h"
#include <atomic>

namespace gpulambda {

/// A check that puts its questions to the model, which all checks share.
class ModelCheck : public tidy::ClangTidyCheck {
public:
  ModelCheck(StringRef Name, tidy::ClangTidyContext *Context);
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override;

  bool isLanguageVersionSupported(const LangOptions &Language) const override {
    return Language.CPlusPlus;
  }
  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) final;
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;
  void onEndOfTranslationUnit() final { Model.reset(); }

  /// Set when a check is made with launchers of the project's own. Device code
  /// may then be in any file.
  static inline std::atomic<bool> HasOwnLaunchers = false;

protected:
  /// Called once for each translation unit.
  virtual void checkProgram(const Program &P) = 0;

  /// False from the second time on: instances of a template share their places.
  bool isFirstAt(SourceLocation Loc) { return Reported.insert(Loc).second; }

  DiagnosticBuilder note(SourceLocation Loc, StringRef Message) {
    return diag(Loc, Message, DiagnosticIDs::Note);
  }
  /// Offers \p Edits as a choice, if there are any.
  void offer(SourceLocation Loc, const Twine &Action, const Fix &Edits);
  /// Notes where \p Tag is handed to \p L, and to the wrappers around it.
  void noteLaunch(const Launch &L, const TagDecl *Tag);

  /// Notes the further uses of one mistake, and the way from the host to the
  /// first.
  void noteUses(ArrayRef<const DeviceUse *> Uses);

private:
  /// The options named "gpu-lambda.*".
  OptionsView Shared;
  AnalysisOptions Settings;
  Preprocessor *Macros = nullptr;
  std::shared_ptr<Program> Model;
  llvm::DenseSet<SourceLocation> Reported;
};

} // namespace gpulambda
