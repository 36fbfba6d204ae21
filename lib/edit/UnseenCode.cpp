#include "edit/UnseenCode.h"
#include "ast/DroppedStatements.h"
#include "clang/Lex/Preprocessor.h"

namespace gpulambda {

llvm::StringSet<> unseenNames(SourceRange Range, ArrayRef<Reference> Seen,
                              const Program &P) {
  llvm::DenseSet<SourceLocation> Places;
  for (const Reference &R : Seen)
    Places.insert(P.sources().getFileLoc(R.Loc));
  const Branch *Own =
      P.tokens().branchAt(P.sources().getFileLoc(Range.getBegin()));
  const ArrayRef<Token> Tokens = tokensOf(Range, P);
  llvm::StringSet<> Names;
  // Of the parentheses around a macro's arguments.
  int Depth = 0;
  for (size_t I = 1; I < Tokens.size(); ++I) {
    const Token &T = Tokens[I];
    const StringRef Before = identifierAt(Tokens, I - 1);
    if (T.is(tok::l_paren))
      Depth += Depth || (!Before.empty() && P.isDefined(Before));
    else if (T.is(tok::r_paren) && Depth)
      --Depth;
    else if (T.is(tok::raw_identifier) && !Places.contains(T.getLocation()) &&
             !Tokens[I - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon) &&
             (Depth || P.tokens().branchAt(T.getLocation()) != Own))
      Names.insert(T.getRawIdentifier());
  }
  return Names;
}

llvm::StringSet<> unseenNames(const LambdaExpr &Lambda, const Program &P) {
  const Stmt &Body = *P.formsOf(Lambda).front()->getBody();
  std::vector<Reference> Seen = referencesIn(Body);
  forEachStmt(&Body, Lambdas::Enter, [&](const Stmt &S) {
    if (isa<CXXThisExpr>(S))
      Seen.push_back({nullptr, S.getBeginLoc()});
  });
  return unseenNames(Body.getSourceRange(), Seen, P);
}

} // namespace gpulambda
