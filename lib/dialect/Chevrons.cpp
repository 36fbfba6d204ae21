#include "dialect/Chevrons.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpulambda {

/// If \p Text starts with three of its first character, and only blanks
/// between, gives their extent.
static size_t lengthOfTriple(StringRef Text) {
  const StringRef Run = Text.take_while([&](char C) {
                              return C == Text[0] || C == ' ' || C == '\t';
                            })
                            .rtrim();
  return Run.count(Text[0]) == 3 ? Run.size() : 0;
}

/// Empty if \p Text has no launch with blanks in its chevrons.
static std::string withJoinedChevrons(StringRef Text,
                                      const LangOptions &Language) {
  constexpr StringRef Signs[] = {"<< <", "< <<", "< < <", "<<  ",
                                 "<<\t", ">> >", "> >>",  "> > >"};
  std::string Joined;
  if (llvm::none_of(Signs, [&](StringRef Sign) { return Text.contains(Sign); }))
    return Joined;
  Lexer Tokens(SourceLocation(), Language, Text.begin(), Text.begin(),
               Text.end());
  bool IsInLaunch = false, FollowsOperator = false;
  for (Token T; !Tokens.LexFromRawLexer(T);) {
    const size_t Start =
        Tokens.getBufferLocation() - Text.begin() - T.getLength();
    const StringRef Rest = Text.drop_front(Start);
    const size_t Length =
        Rest[0] == (IsInLaunch ? '>' : '<') && !FollowsOperator
            ? lengthOfTriple(Rest)
            : 0;
    FollowsOperator =
        T.is(tok::raw_identifier) && T.getRawIdentifier() == "operator";
    IsInLaunch &= T.isNot(tok::semi);
    if (!Length ||
        (IsInLaunch && !Rest.drop_front(Length).ltrim().starts_with("(")))
      continue;
    IsInLaunch = !IsInLaunch;
    if (Length == 3)
      continue;
    if (Joined.empty())
      Joined = Text;
    std::stable_partition(&Joined[Start], &Joined[Start + Length],
                          [&](char C) { return C == Rest[0]; });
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
