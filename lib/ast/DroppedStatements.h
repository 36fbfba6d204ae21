// What the source has, and the AST lacks.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// In every branch of an #if.
ArrayRef<Token> tokensOf(SourceRange Range, const Program &P);

/// Whether clang has left a statement out of \p F to recover from an error.
bool lacksStatements(const FunctionDecl &F, const Program &P);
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
