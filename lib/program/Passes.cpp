#include "program/Passes.h"
#include "program/Conditionals.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

namespace gpulambda {

/// The pass that takes the branch which \p Directive opens.
static Pass passTaking(ArrayRef<Token> Directive, const SourceManager &SM) {
  std::string Plain;
  for (const Token &T : Directive.drop_front())
    if (!T.isOneOf(tok::l_paren, tok::r_paren))
      Plain.append(SM.getCharacterData(T.getLocation()), T.getLength());
  StringRef Rest = Plain;
  if (!Rest.contains("__CUDA_ARCH__"))
    return Pass::Both;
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

/// Whether \p Rest starts by defining, as nothing, what \p Test asks about.
static bool definesEmptyGuard(ArrayRef<Token> Test, ArrayRef<Token> Rest) {
  if (Rest.empty())
    return false;
  const ArrayRef<Token> Next = leadingDirective(Rest);
  return Next.size() == 3 && isIncludeGuard(Test, Next);
}

Passes::File &Passes::read(FileID Id) {
  auto [Entry, IsNew] = Files.try_emplace(Id);
  File &Result = Entry->second;
  if (!IsNew || Id.isInvalid())
    return Result;
  const std::vector<Token> All = rawTokensOf(Id, P.context());
  SmallVector<Branch *> Open;
  for (ArrayRef<Token> Rest = All; !Rest.empty();) {
    const ArrayRef<Token> Line = leadingDirective(Rest);
    if (Line.empty())
      Result.Tokens.push_back(Rest.front());
    Rest = Rest.drop_front(std::max<size_t>(Line.size(), 1));
    const StringRef Kind = identifierAt(Line, 1);
    if (!Kind.empty())
      Result.DirectiveNames.push_back(Line[1]);
    if (Kind == "define" || Kind == "undef")
      ++Result.Definitions[identifierAt(Line, 2)];
    const bool IsAlternative = Kind.starts_with("el");
    Branch *Closed = !Open.empty() && (IsAlternative || Kind == "endif")
                         ? Open.pop_back_val()
                         : nullptr;
    if (!Closed && !Kind.starts_with("if"))
      continue;
    const SourceLocation Hash = Line.front().getLocation();
    if (Kind != "endif") {
      Pass SeenBy = passTaking(Line, P.sources());
      if (Closed) {
        Closed->HasAlternative = true;
        if (Kind == "else")
          SeenBy = opposite(Closed->SeenBy);
        else if (SeenBy != Pass::Both || Closed->SeenBy != Pass::Both)
          SeenBy = Pass::Unclear;
      }
      Branch Opened{Hash, SeenBy, Open.empty() ? nullptr : Open.back(),
                    IsAlternative};
      if (Closed)
        Opened.Macros = Closed->Macros;
      for (const Token &T : Line.drop_front(2))
        if (T.is(tok::raw_identifier) && T.getRawIdentifier() != "defined")
          Opened.Macros.push_back(T.getRawIdentifier());
      const bool OpensFile = !Closed && Open.empty() && Result.Tokens.empty();
      if (OpensFile && definesEmptyGuard(Line, Rest))
        Opened.Macros.clear();
      Open.push_back(&Result.Branches.emplace_back(std::move(Opened)));
    }
    Result.Changes.emplace_back(Hash, Open.empty() ? nullptr : Open.back());
  }
  return Result;
}

const Passes::Branch *Passes::branchAt(SourceLocation Loc) {
  Loc = P.sources().getExpansionLoc(Loc);
  const auto &Changes = read(P.sources().getFileID(Loc)).Changes;
  const auto Next = llvm::partition_point(
      Changes, [&](const auto &Change) { return Change.first < Loc; });
  return Next == Changes.begin() ? nullptr : std::prev(Next)->second;
}

Pass Passes::passOf(SourceLocation Loc) {
  Pass Found = Pass::Both;
  for (const Branch *B = branchAt(Loc); B; B = B->Outer)
    if (B->SeenBy != Pass::Both)
      Found =
          Found == Pass::Both || Found == B->SeenBy ? B->SeenBy : Pass::Unclear;
  return Found;
}

bool Passes::hasDeviceBranch(SourceLocation Loc) {
  for (const Branch *B = branchAt(Loc); B; B = B->Outer)
    if (B->SeenBy == Pass::Host && B->HasAlternative)
      return true;
  return false;
}

bool Passes::isNamedForDevice(StringRef Name, FileID Id) {
  File &Text = read(Id);
  if (!Text.DeviceNames) {
    Text.DeviceNames.emplace();
    for (const Token &T : Text.Tokens)
      if (T.is(tok::raw_identifier) &&
          llvm::is_contained({Pass::Device, Pass::Unclear},
                             passOf(T.getLocation())))
        Text.DeviceNames->insert(T.getRawIdentifier());
  }
  return Text.DeviceNames->contains(Name);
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

/// Whether \p Name is set once and for all, to a literal or to nothing, by the
/// command or the project. Any other macro may follow from __CUDA_ARCH__.
bool Passes::isPlainSwitch(StringRef Name) {
  const SourceManager &SM = P.sources();
  Preprocessor &PP = P.preprocessor();
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  // The GPU build of a project may well have other switches than this one.
  if (!P.context().getLangOpts().CUDA || !Macro || Macro->isBuiltinMacro() ||
      llvm::any_of(Macro->tokens(), std::mem_fn(&Token::isAnyIdentifier)))
    return false;
  const SourceLocation Loc = Macro->getDefinitionLoc();
  if (SM.isWrittenInCommandLineFile(Loc))
    return true;
  if (SM.isInSystemHeader(Loc))
    return false;
  for (const Branch *B = branchAt(Loc); B; B = B->Outer)
    if (!B->Macros.empty())
      return false;
  return read(SM.getFileID(Loc)).Definitions.lookup(Name) == 1;
}

bool Passes::mayBeHostOnly(const Stmt &S, const FunctionDecl &F) {
  const SourceManager &SM = P.sources();
  const SourceLocation Start = SM.getExpansionLoc(F.getLocation());
  for (const Branch *B = branchAt(S.getBeginLoc()); B; B = B->Outer)
    if (B->SeenBy != Pass::Both ||
        (Start < B->Begin &&
         !llvm::all_of(
             B->Macros, [&](StringRef Name) { return isPlainSwitch(Name); })))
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
  return tokensWithin(read(P.sources().getFileID(Begin)).Tokens, Begin, End);
}

ArrayRef<Token> Passes::directivesBetween(SourceLocation Begin,
                                          SourceLocation End) {
  return tokensWithin(read(P.sources().getFileID(Begin)).DirectiveNames, Begin,
                      End);
}

bool Passes::mayDifferOnDevice(const Decl &D) {
  const SourceManager &SM = P.sources();
  return llvm::any_of(D.redecls(), [&](const Decl *Declared) {
    const SourceLocation Name = SM.getExpansionLoc(Declared->getLocation());
    if (Name.isInvalid() || SM.isInSystemHeader(Name))
      return false;
    if (passOf(Name) != Pass::Both)
      return true;
    return llvm::any_of(tokensLeadingTo(Name), [&](const Token &T) {
      return passOf(T.getLocation()) != Pass::Both ||
             (T.is(tok::raw_identifier) && isArchMacro(T.getRawIdentifier()));
    });
  });
}

ArrayRef<Token> Passes::tokensLeadingTo(SourceLocation Name) {
  const SourceManager &SM = P.sources();
  const ArrayRef<Token> Before =
      tokensBetween(SM.getLocForStartOfFile(SM.getFileID(Name)), Name);
  const auto Last = llvm::find_if(llvm::reverse(Before), [](const Token &T) {
    return T.isOneOf(tok::semi, tok::l_brace, tok::r_brace);
  });
  return {Last.base(), Before.end()};
}

StringRef Passes::textLeadingTo(SourceLocation Name) {
  const SourceManager &SM = P.sources();
  const auto [Id, End] = SM.getDecomposedLoc(Name);
  const Token *First = tokensLeadingTo(Name).begin();
  const unsigned Begin = First == read(Id).Tokens.data()
                             ? 0
                             : SM.getFileOffset(std::prev(First)->getEndLoc());
  return SM.getBufferData(Id).slice(Begin, End);
}

} // namespace gpulambda
