#include "program/Conditionals.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

namespace gpulambda {

std::vector<Token> rawTokensOf(FileID File, const ASTContext &Context) {
  std::vector<Token> Tokens;
  const SourceManager &SM = Context.getSourceManager();
  const std::optional<llvm::MemoryBufferRef> Buffer = SM.getBufferOrNone(File);
  if (!Buffer)
    return Tokens;
  Lexer Raw(File, *Buffer, SM, Context.getLangOpts());
  for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);)
    Tokens.push_back(T);
  return Tokens;
}

ArrayRef<Token> tokensWithin(ArrayRef<Token> Tokens, SourceLocation Begin,
                             SourceLocation End) {
  const Token *First = llvm::partition_point(
      Tokens, [&](const Token &T) { return T.getLocation() < Begin; });
  const Token *Last = llvm::partition_point(
      Tokens, [&](const Token &T) { return !(End < T.getLocation()); });
  return {First, std::max(First, Last)};
}

ArrayRef<Token> leadingDirective(ArrayRef<Token> Tokens) {
  if (Tokens.front().isNot(tok::hash) || !Tokens.front().isAtStartOfLine())
    return {};
  const ArrayRef<Token> Rest = Tokens.drop_front().take_until(
      [](const Token &T) { return T.isAtStartOfLine(); });
  return Tokens.take_front(Rest.size() + 1);
}

StringRef identifierAt(ArrayRef<Token> Tokens, size_t Index) {
  return Index < Tokens.size() && Tokens[Index].is(tok::raw_identifier)
             ? Tokens[Index].getRawIdentifier()
             : "";
}

/// Projects have switches of their own, such as APP_USE_GPU.
static bool namesBackEnd(StringRef Macro) {
  return llvm::any_of(llvm::split(Macro, '_'), [](StringRef Word) {
    return llvm::is_contained({"CUDA", "CUDACC", "NVCC", "HIP", "HIPCC", "SYCL",
                               "GPU", "OPENACC", "OPENMPTARGET", "DEVICE"},
                              Word);
  });
}

bool isIncludeGuard(ArrayRef<Token> Test, ArrayRef<Token> Next) {
  return identifierAt(Next, 1) == "define" &&
         llvm::any_of(Test, [&](const Token &T) {
           return T.is(tok::raw_identifier) &&
                  T.getRawIdentifier() == identifierAt(Next, 2);
         });
}

ArrayRef<Conditionals::Group> Conditionals::groupsIn(FileID File) {
  auto [Entry, IsNew] = Groups.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  const std::vector<Token> All = rawTokensOf(File, P.context());
  SmallVector<Group> Open;
  for (ArrayRef<Token> Rest = All; !Rest.empty(); Rest = Rest.drop_front()) {
    const ArrayRef<Token> Line = leadingDirective(Rest);
    const StringRef Kind = identifierAt(Line, 1);
    if (Kind.starts_with("if"))
      Open.push_back({P.sources().getFileOffset(Line[0].getLocation())});
    if (Kind.empty() || Open.empty())
      continue;
    if (Kind == "endif") {
      Open.back().End = P.sources().getFileOffset(Line[0].getLocation());
      if (const Group Closed = Open.pop_back_val(); Closed.TestsBackEnd)
        Entry->second.push_back(Closed);
    } else if ((Kind.starts_with("if") || Kind.starts_with("elif")) &&
               !isIncludeGuard(Line, Rest.drop_front(Line.size()))) {
      for (size_t I = 2; I < Line.size(); ++I) {
        Open.back().TestsBackEnd |= namesBackEnd(identifierAt(Line, I));
        Open.back().TestsNvcc |= llvm::is_contained(
            {"__NVCC__", "KOKKOS_COMPILER_NVCC"}, identifierAt(Line, I));
      }
    }
  }
  return Entry->second;
}

bool Conditionals::dependsOnBackEnd(SourceLocation Loc) {
  if (Loc.isInvalid())
    return false;
  const auto Place = P.sources().getDecomposedExpansionLoc(Loc);
  return llvm::any_of(groupsIn(Place.first), [&](const Group &G) {
    return G.Begin <= Place.second && Place.second <= G.End;
  });
}

bool Conditionals::testsNvcc(SourceRange Range) {
  if (Range.isInvalid())
    return false;
  const auto Begin = P.sources().getDecomposedExpansionLoc(Range.getBegin());
  const auto End = P.sources().getDecomposedExpansionLoc(Range.getEnd());
  return Begin.first == End.first &&
         llvm::any_of(groupsIn(Begin.first), [&](const Group &G) {
           return G.TestsNvcc && G.Begin <= End.second && Begin.second <= G.End;
         });
}

} // namespace gpulambda
