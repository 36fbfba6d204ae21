// The names that a piece of code uses, types included.
#pragma once

#include "ast/Syntax.h"

namespace gpulambda {

struct Reference {
  const NamedDecl *Target;
  /// Of the name itself, after any qualifier.
  SourceLocation Loc;
};

/// In the code as written, without instances of templates.
std::vector<Reference> referencesIn(const Decl &D);
std::vector<Reference> referencesIn(const Stmt &S);
std::vector<Reference> referencesIn(TypeLoc Type);

} // namespace gpulambda
