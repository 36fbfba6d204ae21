#include "ast/DroppedStatements.h"
#include "ast/Instances.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gpulambda {

ArrayRef<Token> tokensOf(SourceRange Range, const Program &P) {
  return P.tokens().tokensBetween(P.sources().getFileLoc(Range.getBegin()),
                                  P.sources().getFileLoc(Range.getEnd()));
}

llvm::StringSet<> wordsOf(SourceRange Range, const Program &P) {
  SmallVector<StringRef> Pending = llvm::map_to_vector(
      tokensOf(P.sources().getExpansionRange(Range).getAsRange(), P),
      identifierOf);
  Preprocessor &PP = P.preprocessor();
  llvm::StringSet<> Words;
  while (!Pending.empty())
    if (const StringRef Word = Pending.pop_back_val();
        !Word.empty() && Words.insert(Word).second)
      if (const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Word)))
        for (const Token &Part : Macro->tokens())
          if (const IdentifierInfo *Name = Part.getIdentifierInfo())
            Pending.push_back(Name->getName());
  return Words;
}

/// The tokens between \p Before and \p After, if a statement ends among them
/// other than the one that \p Before belongs to.
static SourceRange statementsBetween(SourceLocation Before,
                                     SourceLocation After, const Program &P) {
  if (!P.sources().isWrittenInSameFile(Before, After) || !(Before < After))
    return {};
  TokenIndex &Text = P.tokens();
  const ArrayRef<Token> Tokens = Text.tokensBetween(Before, After);
  for (size_t I = 1; I < Tokens.size(); ++I) {
    const SourceLocation Loc = Tokens[I].getLocation();
    // Any other branch of an #if may be inactive.
    if (Tokens[I].is(tok::semi) && Loc != After &&
        Tokens[I - 1].getLocation() != Before &&
        llvm::is_contained({Text.branchAt(Before), Text.branchAt(After)},
                           Text.branchAt(Loc)))
      return {Tokens[1].getLocation(), Tokens.drop_back().back().getLocation()};
  }
  return {};
}

static bool isBrokenDeclaration(const Stmt &S, const Program &P) {
  const auto *Declared = dyn_cast<DeclStmt>(&S);
  return Declared && llvm::any_of(Declared->decls(), [&](const Decl *D) {
           const auto *Var = dyn_cast<VarDecl>(D);
           return D->isInvalidDecl() || (Var && lacksInitialiser(*Var, P));
         });
}

SmallVector<Gap, 0> gapsIn(const CompoundStmt &Block, const Program &P) {
  SmallVector<Gap, 0> Gaps;
  if (!P.context().getDiagnostics().hasUncompilableErrorOccurred() ||
      !Block.getLBracLoc().isFileID() || !Block.getRBracLoc().isFileID())
    return Gaps;
  SourceLocation Before = Block.getLBracLoc();
  const auto Look = [&](size_t Position, SourceLocation After) {
    if (const SourceRange Text = statementsBetween(Before, After, P);
        Text.isValid() || After.isInvalid())
      Gaps.push_back({Position, Text});
  };
  for (auto [Position, Part] : llvm::enumerate(Block.body())) {
    const SourceRange Range =
        P.sources().getExpansionRange(Part->getSourceRange()).getAsRange();
    Look(Position, Range.isValid() ? Range.getBegin() : SourceLocation());
    if (isBrokenDeclaration(*Part, P))
      Gaps.push_back({Position + 1, Range});
    // A macro that is not defined may decide whether the block after it runs.
    if (const auto *Head =
            Position ? dyn_cast<Expr>(Block.body_begin()[Position - 1])
                     : nullptr;
        Head && Head->containsErrors() && isa<CompoundStmt>(Part))
      Gaps.push_back({Position, {}});
    Before = Range.getEnd();
  }
  Look(Block.size(), Block.getRBracLoc());
  // Each may have declared an object, whose destructor runs at the end.
  for (const Gap &Dropped : llvm::to_vector(Gaps))
    Gaps.push_back({Block.size(), Dropped.Text});
  return Gaps;
}

static bool lacksStatements(const FunctionDecl &F, const Program &P) {
  return containsStmt(writtenForm(F), Lambdas::Skip, [&](const Stmt &S) {
    return isa<CompoundStmt>(S) && !gapsIn(cast<CompoundStmt>(S), P).empty();
  });
}

bool lacksInitialiser(const VarDecl &Var, const Program &P) {
  if (Var.getInit() ||
      !P.context().getDiagnostics().hasUncompilableErrorOccurred())
    return false;
  const std::optional<Token> Next = Lexer::findNextToken(
      Var.getEndLoc(), P.sources(), P.context().getLangOpts());
  return !Next || !Next->isOneOf(tok::semi, tok::comma);
}

bool mayLackDevicePrototype(const FunctionDecl &F, const Program &P) {
  const SourceLocation First =
      P.sources().getFileLoc(F.getFirstDecl()->getLocation());
  const auto IsPrototype = [&](const Token &Name) {
    return identifierOf(Name) == nameOf(&F) &&
           llvm::any_of(P.tokens().tokensLeadingTo(Name.getLocation()),
                        [&](const Token &T) {
                          return identifierOf(T) == "__device__";
                        }) &&
           llvm::none_of(F.getDeclContext()->lookup(F.getDeclName()),
                         [&](const Decl *D) {
                           return D->getCanonicalDecl()->getLocation() ==
                                  Name.getLocation();
                         });
  };
  return P.context().getDiagnostics().hasUncompilableErrorOccurred() &&
         !isa<CXXMethodDecl>(F) && F.getIdentifier() &&
         llvm::any_of(tokensOf({P.sources().getLocForStartOfFile(
                                    P.sources().getFileID(First)),
                                First},
                               P),
                      IsPrototype);
}

bool hasInactiveCode(const FunctionDecl &F, const Program &P,
                     const NamedDecl *About) {
  const Stmt *Body = writtenForm(F).getBody();
  if (!Body)
    return false;
  TokenIndex &Text = P.tokens();
  llvm::DenseSet<const Branch *> Active;
  forEachStmt(Body, Lambdas::Enter, [&](const Stmt &S) {
    for (const Branch *B = Text.branchAt(S.getBeginLoc()); B; B = B->Outer)
      Active.insert(B);
  });
  return llvm::any_of(tokensOf(Body->getSourceRange(), P), [&](const Token &T) {
    if (About && identifierOf(T) != nameOf(About))
      return false;
    const Branch *B = Text.branchAt(T.getLocation());
    return B && !Active.contains(B) && B->SeenBy == CompilationPass::Both;
  });
}

static bool isIntact(const FunctionDecl &F, const Program &P) {
  const auto IsBroken = [&](const Stmt &S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&S);
        Lambda && lacksStatements(*Lambda->getCallOperator(), P))
      return true;
    return isBrokenDeclaration(S, P) ||
           (isa<Expr>(S) && cast<Expr>(S).containsErrors());
  };
  return !P.context().getDiagnostics().hasUncompilableErrorOccurred() ||
         (!F.isInvalidDecl() && !lacksStatements(F, P) &&
          !containsStmt(F, Lambdas::Enter, IsBroken));
}

bool isWhollySeen(const FunctionDecl &F, const Program &P,
                  const NamedDecl *About) {
  return isIntact(F, P) && !hasInactiveCode(F, P, About) &&
         !branchesOnItsArguments(F, P);
}

} // namespace gpulambda
