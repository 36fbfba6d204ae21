// The names that a piece of code uses, types included.
#pragma once

#include "ast/Syntax.h"

namespace gpulambda {

struct Reference {
  const NamedDecl *Target;
  /// Of the name itself, after any qualifier.
  SourceLocation Loc;
  /// All that the name may mean, where that is still open.
  SmallVector<const NamedDecl *, 0> Candidates;
  /// Argument-dependent lookup will add to them.
  bool AwaitsArguments = false;
};

/// In the code as written, without instances of templates.
std::vector<Reference> referencesIn(const Decl &D);
std::vector<Reference> referencesIn(const Stmt &S);
std::vector<Reference> referencesIn(TypeLoc Type);

} // namespace gpulambda
