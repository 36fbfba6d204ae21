#pragma once

#include "analysis/Launches.h"
#include "checks/Catalog.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "source/SourceText.h"

namespace gpulambda {

/// If one is attached to a unit, it gets the model when all checks have run,
/// and the flow analysis is its affair.
class ModelSink {
public:
  virtual ~ModelSink() = default;
  virtual void take(const Program &P) = 0;
};

/// A check that puts its questions to the model, which all checks share.
class ModelCheck : public tidy::ClangTidyCheck {
public:
  ModelCheck(StringRef Name, tidy::ClangTidyContext *Context);
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) override;

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) final;
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;
  void onEndOfTranslationUnit() final;

protected:
  tidy::ClangTidyContext &context() const { return Tidy; }

  /// The option "Owner.Key". GCC and clang give OptionsView's functions for a
  /// bool different symbols, and LLVM may have been built by the other one.
  bool readSwitch(StringRef Owner, StringRef Key, bool Default) const;

  /// Called once for each translation unit.
  virtual void checkProgram(const Program &P) = 0;

  /// Whether checkProgram is also called for the device pass, where that
  /// differs.
  virtual bool readsDevicePass() const { return false; }
  bool isInDevicePass() const { return DeviceFindings; }

  /// A diagnostic that is being put together. A fix in doubt goes on a note.
  class Draft {
  public:
    Draft(ModelCheck &Check, SourceLocation Loc,
          const std::optional<DiagnosticBuilder> &Text)
        : Check(Check), Loc(Loc), Text(Text) {}
    ~Draft();

    template <class T> Draft &operator<<(const T &Argument) {
      if (Text)
        *Text << Argument;
      return *this;
    }
    Draft &operator<<(const Fix &Edits);

  private:
    ModelCheck &Check;
    SourceLocation Loc;
    std::optional<DiagnosticBuilder> Text;
    Fix Choice;
  };

  /// Hides clang-tidy's, which knows the places of the host pass alone.
  Draft diag(SourceLocation Loc, StringRef Message,
             DiagnosticIDs::Level Level = DiagnosticIDs::Warning);

  /// False from the second time on: instances of a template share their places.
  bool isFirstAt(SourceLocation Loc) { return Reported.insert(Loc).second; }

  Draft note(SourceLocation Loc, StringRef Message) {
    return diag(Loc, Message, DiagnosticIDs::Note);
  }
  /// Offers \p Edits as a choice, if there are any.
  void offer(SourceLocation Loc, const Twine &Action, const Fix &Edits);
  /// Notes where \p Tag is handed to \p L, and to the wrappers around it.
  void noteLaunch(const Launch &L, const TagDecl *Tag);

private:
  void checkDevicePass();
  /// Some options are short for a description.
  Description describedByOptions() const;

  tidy::ClangTidyContext &Tidy;
  /// The options named "gpu-lambda.*".
  OptionsView Shared;
  AnalysisOptions Settings;
  std::string BadOption;
  /// The last warning was left out, and so are its notes.
  bool IsMuted = false;
  Preprocessor *Macros = nullptr;
  std::shared_ptr<Program> Model;
  llvm::DenseSet<SourceLocation> Reported, Warned;
  /// Null in the host pass.
  DiagnosticsEngine *DeviceFindings = nullptr;
};

} // namespace gpulambda
