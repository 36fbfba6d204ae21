// A precompiled header comes before the file's first line, while the file
// includes its headers somewhat later. This proves that the two mean the same.
#pragma once

#include "HeaderContents.h"
#include "clang/Lex/PPCallbacks.h"
#include <functional>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace gpulambda {

/// Library headers are trusted not to depend on their order among themselves,
/// as long as they give no error, and define no macro that another one reads.
class OrderGuard : public clang::PPCallbacks {
public:
  /// \p GiveUp ends the process.
  OrderGuard(clang::Preprocessor &PP, HeaderContents Contents,
             std::function<void()> GiveUp);

  /// For the end of the file.
  void finish(clang::ASTContext &Context);

private:
  using Location = clang::SourceLocation;
  using Token = clang::Token;

  void InclusionDirective(Location Hash, const Token &, llvm::StringRef, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef,
                          llvm::StringRef, llvm::StringRef,
                          const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void FileChanged(Location, FileChangeReason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override;
  void PragmaDirective(Location, clang::PragmaIntroducerKind) override;
  void MacroDefined(const Token &Name, const clang::MacroDirective *) override {
    changeMacro(Name);
  }
  void MacroUndefined(const Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override {
    changeMacro(Name);
  }
  void MacroExpands(const Token &Name, const clang::MacroDefinition &Macro,
                    clang::SourceRange, const clang::MacroArgs *) override {
    readMacro(Name, Macro);
  }
  void Defined(const Token &Name, const clang::MacroDefinition &Macro,
               clang::SourceRange) override {
    readMacro(Name, Macro);
  }
  void Ifdef(Location, const Token &Name,
             const clang::MacroDefinition &Macro) override {
    readMacro(Name, Macro);
  }
  void Ifndef(Location, const Token &Name,
              const clang::MacroDefinition &Macro) override {
    readMacro(Name, Macro);
  }

  void require(bool Condition) const;
  bool isEarly() const { return Awaited > 0; }
  bool isInProject(Location Loc) const;
  std::optional<unsigned> indexOf(clang::OptionalFileEntryRef File);
  std::optional<unsigned> fileAt(Location Loc);
  void reach(unsigned File, Location Hash);
  bool isVisible(Location Declared, Location Used);
  void changeMacro(const Token &Name);
  void readMacro(const Token &Name, const clang::MacroDefinition &Macro);
  void seeToken(const Token &T);

  clang::Preprocessor &PP;
  const HeaderContents Contents;
  std::function<void()> GiveUp;
  llvm::DenseMap<const clang::FileEntry *, std::optional<unsigned>> Indices;
  /// For each precompiled file, the #include by which a plain parse gets it.
  std::vector<std::optional<Location>> ReachedAt;
  size_t Awaited;
  Location LastReached;
  int OpenBraces = 0;
  bool HasEarlyCode = false;
  bool IsInLibrary = false;
  unsigned ErrorsSeen = 0;
};

} // namespace gpulambda
