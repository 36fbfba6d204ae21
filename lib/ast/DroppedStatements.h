// What the source has, and the AST lacks.
#pragma once

#include "ast/Program.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

/// In every branch of an #if.
ArrayRef<Token> tokensOf(SourceRange Range, const Program &P);

/// The identifiers and keywords of \p Range, and of the macros that it uses.
llvm::StringSet<> wordsOf(SourceRange Range, const Program &P);

/// Text of a block that clang has left out to recover from an error.
struct Gap {
  /// How many of the block's statements precede it.
  size_t Position;
  /// Invalid if it is not known.
  SourceRange Text;
};

SmallVector<Gap, 0> gapsIn(const CompoundStmt &Block, const Program &P);
bool lacksInitialiser(const VarDecl &Var, const Program &P);

/// Whether an error may have swallowed a __device__ prototype of \p F.
bool mayLackDevicePrototype(const FunctionDecl &F, const Program &P);

/// Whether the body of \p F has an #if branch with code that neither pass sees.
/// If \p About is given, only code that names it counts.
bool hasInactiveCode(const FunctionDecl &F, const Program &P,
                     const NamedDecl *About = nullptr);

/// Whether \p F does nothing that the AST does not show: in a statement with an
/// error, under an #if, or for other template arguments.
bool isWhollySeen(const FunctionDecl &F, const Program &P,
                  const NamedDecl *About = nullptr);

} // namespace gpulambda
