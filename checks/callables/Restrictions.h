// The rules that nvcc sets for extended lambdas.
#pragma once

#include "ast/ExecutionSpace.h"
#include "ast/Program.h"

namespace gpulambda {

struct Violation {
  SourceLocation Loc;
  /// Completes "nvcc does not allow an extended lambda ...".
  std::string Rule;
  /// The declaration at fault, if it stands elsewhere.
  const NamedDecl *Culprit = nullptr;
  /// The type at fault, if it is a template argument of the function.
  const TagDecl *Argument = nullptr;
  /// Whether it is enough to make the culprit public.
  bool IsOfAccess = false;
};

/// The rules that \p Lambda would break with the annotation \p As, but for the
/// one against captures by reference.
std::vector<Violation> violationsOf(const LambdaExpr &Lambda, Annotation As,
                                    const Program &P);

/// Whether every form of \p Lambda would be valid with the annotation \p As.
bool mayAnnotate(const LambdaExpr &Lambda, Annotation As, const Program &P);

} // namespace gpulambda
