#include "dialect/Chevrons.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpulambda {

/// How many of \p Tokens, from the first, spell three times \p Sign; 0 if none
/// do.
static size_t countInTriple(ArrayRef<StringRef> Tokens, char Sign) {
  size_t Signs = 0, Count = 0;
  while (Count < Tokens.size() && Tokens[Count].ltrim(Sign).empty())
    Signs += Tokens[Count++].size();
  return Signs == 3 ? Count : 0;
}

/// Leaves three times \p Sign and blanks in \p Span. Line ends stay in place if
/// there is room between them.
static void joinTriple(MutableArrayRef<char> Span, char Sign) {
  for (char &C : Span)
    C = isVerticalWhitespace(C) ? C : ' ';
  char *Room = std::search_n(Span.begin(), Span.end(), 3, ' ');
  if (Room == Span.end()) {
    std::stable_partition(Span.begin(), Span.end(), isHorizontalWhitespace);
    Room = Span.begin();
  }
  std::fill_n(Room, 3, Sign);
}

/// Empty if \p Text has no launch with gaps in its chevrons.
static std::string withJoinedChevrons(StringRef Text,
                                      const LangOptions &Language) {
  Lexer Reader(SourceLocation(), Language, Text.begin(), Text.begin(),
               Text.end());
  std::vector<StringRef> Tokens;
  for (Token T; !Reader.LexFromRawLexer(T);)
    Tokens.emplace_back(Reader.getBufferLocation() - T.getLength(),
                        T.getLength());
  std::string Joined;
  bool IsInLaunch = false;
  for (size_t I = 1; I < Tokens.size(); ++I) {
    IsInLaunch &= Tokens[I] != ";";
    const char Sign = IsInLaunch ? '>' : '<';
    const size_t End = I + countInTriple(ArrayRef(Tokens).slice(I), Sign);
    if (End == I || End == Tokens.size() || Tokens[I - 1] == "operator" ||
        (IsInLaunch && Tokens[End] != "("))
      continue;
    IsInLaunch = !IsInLaunch;
    const size_t Length = Tokens[End - 1].end() - Tokens[I].begin();
    if (Length == 3)
      continue;
    if (Joined.empty())
      Joined = Text;
    joinTriple({&Joined[Tokens[I].begin() - Text.begin()], Length}, Sign);
  }
  return Joined;
}

namespace {

class Joiner : public PPCallbacks {
public:
  explicit Joiner(Preprocessor &PP) : PP(PP) {}

  void join(OptionalFileEntryRef File) {
    SourceManager &SM = PP.getSourceManager();
    if (!File || !Seen.insert(*File).second)
      return;
    const std::optional<llvm::MemoryBufferRef> Text =
        SM.getMemoryBufferForFileOrNone(*File);
    if (const std::string Joined =
            Text ? withJoinedChevrons(Text->getBuffer(), PP.getLangOpts()) : "";
        !Joined.empty())
      SM.overrideFileContents(
          *File, llvm::MemoryBuffer::getMemBufferCopy(Joined, File->getName()));
  }

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!SrcMgr::isSystem(Kind))
      join(File);
  }

  Preprocessor &PP;
  llvm::DenseSet<const FileEntry *> Seen;
};

} // namespace

void joinChevrons(Preprocessor &PP) {
  auto Callbacks = std::make_unique<Joiner>(PP);
  Callbacks->join(PP.getSourceManager().getFileEntryRefForID(
      PP.getSourceManager().getMainFileID()));
  PP.addPPCallbacks(std::move(Callbacks));
}

} // namespace gpulambda
