#include "dialect/Respelling.h"
#include "dialect/LaxSyntax.h"
#include "clang/Lex/Preprocessor.h"
#include <map>

using namespace clang;

namespace gpulambda {
namespace {

/// There is no room for a keyword. So the lexer, and nothing else, reads this
/// empty macro in the place of the name, and its expansion brings both.
constexpr llvm::StringLiteral KeywordMacro = "$";

/// Leaves three times the sign, and blanks. Line ends stay in place if there is
/// room between them.
void joinTriple(MutableArrayRef<char> Span) {
  const char Sign = Span.front();
  for (char &C : Span)
    C = isVerticalWhitespace(C) ? C : ' ';
  char *Room = std::search_n(Span.begin(), Span.end(), 3, ' ');
  if (Room == Span.end()) {
    std::stable_partition(Span.begin(), Span.end(), isHorizontalWhitespace);
    Room = Span.begin();
  }
  std::fill_n(Room, 3, Sign);
}

/// Both are empty if they are as the file is.
struct Spellings {
  std::string ForLexer, ForOthers;
};

Spellings respell(StringRef Text, const LangOptions &Language) {
  Lexer Reader(SourceLocation(), Language, Text.begin(), Text.begin(),
               Text.end());
  // In a #define the name may be a parameter, which must stay.
  std::vector<StringRef> All, Code;
  bool IsInDirective = false;
  for (Token T; Reader.LexFromRawLexer(T), T.isNot(tok::eof);) {
    All.emplace_back(Reader.getBufferLocation() - T.getLength(), T.getLength());
    if (T.isAtStartOfLine())
      IsInDirective = T.is(tok::hash);
    if (!IsInDirective)
      Code.push_back(All.back());
  }
  const std::vector<StringRef> Triples = findSpacedChevrons(All),
                               Pragmas = findPragmasInMacros(All),
                               Names = findNamesWithoutTemplate(Code);
  if (Triples.empty() && Pragmas.empty() && Names.empty())
    return {};
  Spellings Made{"", Text.str()};
  for (const StringRef Triple : Triples)
    joinTriple({&Made.ForOthers[Triple.begin() - Text.begin()], Triple.size()});
  Made.ForLexer = Made.ForOthers;
  for (const StringRef Pragma : Pragmas)
    Made.ForLexer.replace(Pragma.begin() - Text.begin(), Pragma.size(),
                          Pragma.size(), ' ');
  for (const StringRef Name : Names)
    Made.ForLexer.replace(Name.begin() - Text.begin(), Name.size(),
                          KeywordMacro.str().append(Name.size() - 1, ' '));
  return Made;
}

class Respeller : public PPCallbacks {
public:
  explicit Respeller(Preprocessor &PP) : PP(PP), SM(PP.getSourceManager()) {}

  void prepareForLexer(OptionalFileEntryRef File) {
    if (!File)
      return;
    const auto [Known, IsNew] = Files.try_emplace(*File);
    if (const auto Text =
            IsNew ? SM.getMemoryBufferForFileOrNone(*File) : std::nullopt)
      if (const Spellings Made = respell(Text->getBuffer(), PP.getLangOpts());
          !Made.ForLexer.empty())
        Known->second = {keep(Made.ForLexer, *File),
                         keep(Made.ForOthers, *File)};
    if (Known->second)
      SM.overrideFileContents(*File, Known->second->ForLexer);
  }

private:
  struct Buffers {
    llvm::MemoryBufferRef ForLexer, ForOthers;
  };

  /// Comments and macros point into a text for as long as the AST lives, also
  /// when the file is included again.
  llvm::MemoryBufferRef keep(StringRef Text, FileEntryRef File) {
    return SM.getBufferOrFake(SM.createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName())));
  }

  void prepareForOthers(OptionalFileEntryRef File) {
    if (const auto Known = File ? Files.find(*File) : Files.end();
        Known != Files.end() && Known->second)
      SM.overrideFileContents(*File, Known->second->ForOthers);
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!SrcMgr::isSystem(Kind))
      prepareForLexer(File);
  }

  void FileChanged(SourceLocation Loc, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID) override {
    if (Reason == EnterFile)
      prepareForOthers(SM.getFileEntryRefForID(SM.getFileID(Loc)));
  }

  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind) override {
    prepareForOthers(File);
  }

  void MacroExpands(const Token &Macro, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    Token Written;
    if (Macro.getIdentifierInfo()->getName() != KeywordMacro ||
        PP.getRawToken(SM.getSpellingLoc(Macro.getLocation()), Written) ||
        Written.getRawIdentifier() == KeywordMacro)
      return;
    auto *Tokens = PP.getPreprocessorAllocator().Allocate<Token>(2);
    Token &Keyword = Tokens[0], &Name = Tokens[1];
    Name = Written;
    Name.setLocation(Macro.getLocation());
    PP.LookUpIdentifierInfo(Name);
    Keyword = Name;
    Keyword.setKind(tok::kw_template);
    Keyword.setIdentifierInfo(PP.getIdentifierInfo("template"));
    // Hides it from clangd, which pairs each token with one of the file's.
    Keyword.setFlag(Token::IsReinjected);
    PP.EnterTokenStream(ArrayRef(Tokens, 2), /*DisableMacroExpansion=*/false,
                        /*IsReinject=*/false);
  }

  Preprocessor &PP;
  SourceManager &SM;
  std::map<const FileEntry *, std::optional<Buffers>> Files;
};

} // namespace

void respellProjectFiles(Preprocessor &PP) {
  PP.setPredefines(
      ("#define " + KeywordMacro + "\n" + PP.getPredefines()).str());
  auto Callbacks = std::make_unique<Respeller>(PP);
  Callbacks->prepareForLexer(PP.getSourceManager().getFileEntryRefForID(
      PP.getSourceManager().getMainFileID()));
  PP.addPPCallbacks(std::move(Callbacks));
}

} // namespace gpulambda
