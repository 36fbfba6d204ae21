#include "ast/MacroAnnotations.h"
#include "ast/Attachment.h"
#include "ast/Described.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Lex/Preprocessor.h"

namespace gpulambda {

static constexpr Annotation HostAndDevice{true, true};

static void merge(Annotation &Into, Annotation More) {
  Into.Host |= More.Host;
  Into.Device |= More.Device;
}

MacroAnnotations::MacroAnnotations(const Program &P) : P(P) {
  const bool HasMacros =
      llvm::any_of(P.descriptions(), [&](const Description *Known) {
        return llvm::any_of(Known->Macros, [&](const AnnotationMacro &Macro) {
          return P.isDefined(Macro.Name);
        });
      });
  if (HasMacros && P.options().AssumeGpu && !P.context().getLangOpts().CUDA)
    attach(P.context(), this);
}

MacroAnnotations::~MacroAnnotations() {
  attach<MacroAnnotations>(P.context(), nullptr);
}

MacroAnnotations *MacroAnnotations::activeIn(const ASTContext &Context) {
  return Context.getLangOpts().CUDA ? nullptr
                                    : attachedTo<MacroAnnotations>(Context);
}

Annotation MacroAnnotations::meaningOf(StringRef Macro) {
  // The empty entry also ends a macro that names itself.
  if (auto [Entry, IsNew] = Meanings.try_emplace(Macro); !IsNew)
    return Entry->second;
  if (const AnnotationMacro *Listed = annotationMacro(Macro, P.descriptions()))
    return Meanings[Macro] = Listed->StartsLambda
                                 ? Annotation()
                                 : Annotation{Listed->Host, Listed->Device};
  Preprocessor &PP = P.preprocessor();
  const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  if (!Info)
    return {};
  Annotation Meaning;
  bool SaysNothing = Info->isObjectLike();
  for (const Token &T : Info->tokens()) {
    SaysNothing &= T.is(tok::kw_inline);
    if (T.is(tok::identifier))
      merge(Meaning, meaningOf(T.getIdentifierInfo()->getName()));
  }
  // As in: #ifdef __CUDACC__ ... #else #define HOST_DEVICE #endif
  if (SaysNothing &&
      P.conditionals().dependsOnBackEnd(Info->getDefinitionLoc()))
    Meaning = HostAndDevice;
  return Meanings[Macro] = Meaning;
}

ArrayRef<MacroAnnotations::Mark> MacroAnnotations::marksIn(FileID File) {
  auto [Entry, IsNew] = Marks.try_emplace(File);
  std::vector<Mark> &Found = Entry->second;
  if (!IsNew)
    return Found;
  const auto Add = [&](const Token &T, Annotation Meaning, unsigned Shift = 0) {
    Found.push_back(
        {P.sources().getFileOffset(T.getLocation()) + Shift, Meaning});
  };
  const auto Read = [&](const Token &T) {
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      Add(T, {});
    else if (T.is(tok::raw_identifier))
      if (const Annotation Meaning = meaningOf(T.getRawIdentifier());
          Meaning.Host || Meaning.Device)
        Add(T, Meaning);
  };
  const ScannedFile &Text = P.tokens().scan(File);
  llvm::for_each(Text.Tokens, Read);
  for (const ArrayRef<Token> Line : Text.Defines)
    if (Line.size() > 3) {
      Add(Line.front(), {});
      llvm::for_each(Line.drop_front(3), Read);
      Add(Line.back(), {}, Line.back().getLength());
    }
  llvm::stable_sort(
      Found, [](const Mark &A, const Mark &B) { return A.Offset < B.Offset; });
  return Found;
}

std::pair<ArrayRef<MacroAnnotations::Mark>, ArrayRef<MacroAnnotations::Mark>>
MacroAnnotations::marksAround(SourceLocation Loc) {
  const auto Place = P.sources().getDecomposedLoc(Loc);
  const ArrayRef<Mark> All = marksIn(Place.first);
  const Mark *Next = llvm::partition_point(
      All, [&](const Mark &M) { return M.Offset <= Place.second; });
  return {{All.begin(), Next}, {Next, All.end()}};
}

/// From \p Name back to the end of the declaration before \p Start.
Annotation MacroAnnotations::before(SourceLocation Name, SourceLocation Start) {
  const auto Place = P.sources().getDecomposedLoc(Name);
  const auto First = P.sources().getDecomposedLoc(Start);
  const unsigned Limit = First.first == Place.first
                             ? std::min(First.second, Place.second)
                             : Place.second;
  Annotation Found;
  for (const Mark &M : llvm::reverse(marksAround(Name).first)) {
    if (M.isBoundary() && M.Offset < Limit)
      break;
    merge(Found, M.Meaning);
  }
  return Found;
}

/// From \p Bracket on to the lambda's body.
Annotation MacroAnnotations::after(SourceLocation Bracket) {
  Annotation Found;
  for (const Mark &M :
       marksAround(Bracket).second.take_until(std::mem_fn(&Mark::isBoundary)))
    merge(Found, M.Meaning);
  return Found;
}

/// The "[" of a lambda, outside the macros that it is only an argument of.
static SourceLocation bracketOf(const CXXRecordDecl &Closure) {
  const SourceManager &SM = Closure.getASTContext().getSourceManager();
  SourceLocation Bracket = Closure.getLocation();
  while (SM.isMacroArgExpansion(Bracket))
    Bracket = SM.getImmediateSpellingLoc(Bracket);
  return Bracket;
}

bool startsWithLibraryMacro(const CXXRecordDecl &Closure, Descriptions Among) {
  const ASTContext &Context = Closure.getASTContext();
  const SourceLocation Bracket = bracketOf(Closure);
  return Bracket.isMacroID() &&
         annotationMacro(
             Lexer::getImmediateMacroName(Bracket, Context.getSourceManager(),
                                          Context.getLangOpts()),
             Among);
}

Annotation MacroAnnotations::ofLambda(const CXXRecordDecl &Closure) {
  const SourceManager &SM = P.sources();
  const SourceLocation Bracket = bracketOf(Closure);
  const SourceLocation Spelled = SM.getSpellingLoc(Bracket);
  const Annotation Found = after(Spelled);
  if (Bracket.isFileID() || Found.Device)
    return Found;
  // Within a kernel's lambda no build would annotate it.
  const FunctionDecl *Outer = enclosingFunction(Closure);
  const bool IsNested =
      Outer && isLambdaCallOperator(Outer) && annotationOf(*Outer).Device;
  if ((!IsNested && P.conditionals().dependsOnBackEnd(Spelled)) ||
      startsWithLibraryMacro(Closure, P.ownDescriptions()))
    return HostAndDevice;
  // A macro may hold the captures alone.
  const LambdaExpr *Lambda = P.lambdaOf(&Closure);
  return Lambda && Lambda->getEndLoc().isFileID()
             ? after(SM.getExpansionLoc(Bracket))
             : Found;
}

bool MacroAnnotations::marks(const VarDecl &Var) {
  const SourceManager &SM = P.sources();
  return !isLibraryCode(Var) &&
         llvm::any_of(Var.redecls(), [&](const VarDecl *D) {
           return before(SM.getExpansionLoc(D->getLocation()),
                         SM.getExpansionLoc(D->getInnerLocStart()))
               .Device;
         });
}

Annotation MacroAnnotations::of(const FunctionDecl &F) {
  if (auto Entry = Known.find(&F); Entry != Known.end())
    return Entry->second;
  const SourceManager &SM = P.sources();
  Annotation Found;
  if (isLambdaCallOperator(&F)) {
    Found = ofLambda(*cast<CXXMethodDecl>(F).getParent());
  } else if (!F.isImplicit()) {
    for (const FunctionDecl *Form : {&F, &writtenForm(F)})
      for (const FunctionDecl *D : Form->redecls()) {
        const SourceLocation Name = D->getLocation();
        if (Name.isInvalid())
          continue;
        merge(Found, before(SM.getExpansionLoc(Name),
                            SM.getExpansionLoc(D->getInnerLocStart())));
        // A macro that makes functions may be undefined by now.
        for (SourceLocation Part = D->getInnerLocStart(); Part.isMacroID();
             Part = SM.getImmediateMacroCallerLoc(Part))
          if (const SourceLocation Spelled = SM.getSpellingLoc(Part);
              !SM.isWrittenInScratchSpace(Spelled))
            merge(Found, before(Spelled, Spelled));
      }
  }
  return Known[&F] = Found;
}

} // namespace gpulambda
