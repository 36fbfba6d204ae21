#include "model/Passes.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

namespace gpulambda {

/// The pass that takes the branch which \p Directive, without blanks, opens.
static Pass passTaking(StringRef Directive) {
  if (!Directive.contains("__CUDA_ARCH__"))
    return Pass::Both;
  std::string Plain = Directive.str();
  llvm::erase_if(Plain, [](char C) { return C == '(' || C == ')'; });
  StringRef Rest = Plain;
  if (Rest == "ifndef__CUDA_ARCH__" || Rest == "if!defined__CUDA_ARCH__")
    return Pass::Host;
  if (Rest == "ifdef__CUDA_ARCH__" || Rest == "ifdefined__CUDA_ARCH__" ||
      Rest == "if__CUDA_ARCH__")
    return Pass::Device;
  Rest.consume_front("if");
  Rest.consume_front("defined__CUDA_ARCH__&&");
  unsigned Least = 0;
  constexpr unsigned OldestInUse = 700;
  return Rest.consume_front("__CUDA_ARCH__>") &&
                 !Rest.ltrim('=').getAsInteger(10, Least) &&
                 Least <= OldestInUse
             ? Pass::Device
             : Pass::Unclear;
}

static Pass opposite(Pass Taken) {
  if (Taken == Pass::Host || Taken == Pass::Device)
    return Taken == Pass::Host ? Pass::Device : Pass::Host;
  return Taken;
}

const Passes::File &Passes::read(FileID Id) {
  auto [Entry, IsNew] = Files.try_emplace(Id);
  File &Result = Entry->second;
  const SourceManager &SM = P.sources();
  if (!IsNew || Id.isInvalid())
    return Result;
  Lexer Raw(Id, SM.getBufferOrFake(Id), SM, P.context().getLangOpts());
  SmallVector<Branch> Open;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof);) {
    if (T.isNot(tok::hash) || !T.isAtStartOfLine()) {
      Result.Tokens.push_back(T);
      Raw.LexFromRawLexer(T);
      continue;
    }
    const SourceLocation Hash = T.getLocation();
    std::string Directive;
    for (Raw.LexFromRawLexer(T); T.isNot(tok::eof) && !T.isAtStartOfLine();
         Raw.LexFromRawLexer(T))
      Directive +=
          StringRef(SM.getCharacterData(T.getLocation()), T.getLength());
    const StringRef Text = Directive;
    if (Text.starts_with("if")) {
      Open.push_back({Hash, {}, passTaking(Text)});
    } else if (!Open.empty() && (Text.starts_with("el") || Text == "endif")) {
      const Branch Closed = Open.pop_back_val();
      Result.Branches.push_back({Closed.Begin, Hash, Closed.SeenBy});
      if (Text == "else")
        Open.push_back({Hash, {}, opposite(Closed.SeenBy)});
      else if (Text != "endif")
        Open.push_back(
            {Hash,
             {},
             Closed.SeenBy == Pass::Both && passTaking(Text) == Pass::Both
                 ? Pass::Both
                 : Pass::Unclear});
    }
  }
  return Result;
}

Pass Passes::passOf(SourceLocation Loc) {
  Loc = P.sources().getExpansionLoc(Loc);
  Pass Found = Pass::Both;
  for (const Branch &B : read(P.sources().getFileID(Loc)).Branches)
    if (B.SeenBy != Pass::Both && B.Begin < Loc && Loc < B.End)
      Found =
          Found == Pass::Both || Found == B.SeenBy ? B.SeenBy : Pass::Unclear;
  return Found;
}

bool Passes::hasDeviceBranch(SourceLocation Loc) {
  Loc = P.sources().getExpansionLoc(Loc);
  const std::vector<Branch> &Branches =
      read(P.sources().getFileID(Loc)).Branches;
  return llvm::any_of(Branches, [&](const Branch &Own) {
    return Own.SeenBy == Pass::Host && Own.Begin < Loc && Loc < Own.End &&
           llvm::any_of(
               Branches,
               [&](const Branch &Other) {
                 return Other.End == Own.Begin || Other.Begin == Own.End;
               });
  });
}

bool Passes::isArchMacro(StringRef Name, unsigned Depth) {
  if (Name.contains("IF_TARGET") || Name.contains("IF_ELSE_TARGET") ||
      Name.contains("DISPATCH_TARGET") || Name.contains("IF_ON_HOST"))
    return true;
  Preprocessor &PP = P.preprocessor();
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Macro || Depth > 4 || Macro->getDefinitionLoc().isInvalid() ||
      P.sources().isInSystemHeader(Macro->getDefinitionLoc()))
    return false;
  return passOf(Macro->getDefinitionLoc()) != Pass::Both ||
         llvm::any_of(Macro->tokens(), [&](const Token &T) {
           return T.is(tok::identifier) &&
                  isArchMacro(T.getIdentifierInfo()->getName(), Depth + 1);
         });
}

bool Passes::mayBeHostOnly(const Stmt &S, const FunctionDecl &F) {
  const SourceManager &SM = P.sources();
  const SourceLocation Loc = SM.getExpansionLoc(S.getBeginLoc());
  const SourceLocation Start = SM.getExpansionLoc(F.getLocation());
  if (llvm::any_of(read(SM.getFileID(Loc)).Branches, [&](const Branch &B) {
        return B.Begin < Loc && Loc < B.End &&
               (Start < B.Begin || B.SeenBy != Pass::Both);
      }))
    return true;
  for (SourceLocation Inner = S.getBeginLoc(); Inner.isMacroID();
       Inner = SM.getImmediateExpansionRange(Inner).getBegin()) {
    const SourceLocation Use = SM.getImmediateExpansionRange(Inner).getBegin();
    if (SM.isMacroArgExpansion(Inner))
      continue;
    SmallString<32> Buffer;
    const StringRef Name = Lexer::getSpelling(SM.getSpellingLoc(Use), Buffer,
                                              SM, P.context().getLangOpts());
    // What a library's macro expands to is the library's affair.
    if (isArchMacro(Name) ||
        SM.isInSystemHeader(SM.getSpellingLoc(S.getBeginLoc())))
      return true;
  }
  return false;
}

ArrayRef<Token> Passes::tokensBetween(SourceLocation Begin,
                                      SourceLocation End) {
  const ArrayRef<Token> All = read(P.sources().getFileID(Begin)).Tokens;
  const Token *First = llvm::partition_point(
      All, [&](const Token &T) { return T.getLocation() < Begin; });
  const Token *Last = llvm::partition_point(
      All, [&](const Token &T) { return !(End < T.getLocation()); });
  return {First, std::max(First, Last)};
}

bool Passes::mayDifferOnDevice(const Decl &D) {
  const SourceManager &SM = P.sources();
  return llvm::any_of(D.redecls(), [&](const Decl *Declared) {
    const SourceLocation Name = SM.getExpansionLoc(Declared->getLocation());
    if (Name.isInvalid() || SM.isInSystemHeader(Name))
      return false;
    if (passOf(Name) != Pass::Both)
      return true;
    // A macro that expands to nothing is no part of the declaration's range.
    for (const Token &T : llvm::reverse(tokensBetween(
             SM.getLocForStartOfFile(SM.getFileID(Name)), Name))) {
      if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
        break;
      if (passOf(T.getLocation()) != Pass::Both ||
          (T.is(tok::raw_identifier) && isArchMacro(T.getRawIdentifier())))
        return true;
    }
    return false;
  });
}

} // namespace gpulambda
