#include "edit/AnnotationMacro.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace gpulambda {
namespace {

struct AnnotationMacros {
  explicit AnnotationMacros(const Program &P) {
    const Preprocessor &PP = P.preprocessor();
    for (const auto &Entry : PP.macros(/*IncludeExternalMacros=*/false)) {
      const MacroInfo *Macro = PP.getMacroInfo(Entry.first);
      if (!Macro || Macro->isFunctionLike() || Macro->getNumTokens() != 2)
        continue;
      const auto Has = [&](StringRef Keyword) {
        return llvm::any_of(Macro->tokens(), [&](const Token &T) {
          return T.is(tok::identifier) &&
                 T.getIdentifierInfo()->getName() == Keyword;
        });
      };
      const SourceLocation Loc = Macro->getDefinitionLoc();
      const StringRef Name = Entry.first->getName();
      if (Has("__host__") && Has("__device__") &&
          !P.sources().isInSystemHeader(Loc) &&
          P.tokens().scan(P.sources().getFileID(Loc)).Definitions.lookup(Name) >
              1)
        All[Name] = Loc;
    }
  }

  std::map<StringRef, SourceLocation> All;
};

} // namespace

StringRef annotationMacroAt(SourceLocation Loc, const Program &P) {
  const SourceManager &SM = P.sources();
  const auto [Header, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  if (Header == SM.getMainFileID())
    return "";
  const StringRef Above = SM.getBufferData(Header).take_front(Offset);
  for (const auto &[Name, Defined] : P.get<AnnotationMacros>().All) {
    bool IsAtHand =
        Above.contains(Name) ||
        Above.contains(llvm::sys::path::filename(SM.getFilename(Defined)));
    for (SourceLocation Way = Defined; Way.isValid();
         Way = SM.getIncludeLoc(SM.getFileID(Way)))
      IsAtHand |= SM.getFileID(Way) == Header;
    if (IsAtHand && SM.isBeforeInTranslationUnit(Defined, Loc))
      return Name;
  }
  return "";
}

} // namespace gpulambda
