// The #if groups by which a project gives its GPU build other code.
#pragma once

#include "program/Program.h"

namespace gpulambda {

/// Reads the text, so that it also knows what lies in a precompiled preamble.
class Conditionals {
public:
  explicit Conditionals(const Program &P) : P(P) {}

  /// Whether \p Loc is in a branch of a conditional on a GPU or its compiler.
  bool dependsOnBackEnd(SourceLocation Loc);
  /// Whether a conditional on nvcc lies in or around \p Range.
  bool testsNvcc(SourceRange Range);

private:
  /// From #if to #endif, as offsets.
  struct Group {
    unsigned Begin = 0;
    unsigned End = 0;
    bool TestsBackEnd = false;
    bool TestsNvcc = false;
  };

  ArrayRef<Group> groupsIn(FileID File);

  const Program &P;
  llvm::DenseMap<FileID, std::vector<Group>> Groups;
};

/// Every token of \p File, unexpanded and without comments.
std::vector<Token> rawTokensOf(FileID File, const ASTContext &Context);

/// Those of the ordered \p Tokens that start from \p Begin to \p End.
ArrayRef<Token> tokensWithin(ArrayRef<Token> Tokens, SourceLocation Begin,
                             SourceLocation End);

/// The preprocessor directive that \p Tokens start with; empty if none.
ArrayRef<Token> leadingDirective(ArrayRef<Token> Tokens);

/// Whether \p Next defines the macro that the directive \p Test asks about.
bool isIncludeGuard(ArrayRef<Token> Test, ArrayRef<Token> Next);

/// The name that the token at \p Index spells; empty if none.
StringRef identifierAt(ArrayRef<Token> Tokens, size_t Index);

} // namespace gpulambda
