// Writes that a lambda makes through its by-value captures.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// A write that fails, or is lost, because the lambda is not mutable.
struct ConstWrite {
  /// The use of the capture.
  const DeclRefExpr *Use;
  /// The const overload that is chosen, or the other one if there is none.
  /// Null if the write is to the copy itself, or to a field of it.
  const CXXMethodDecl *Accessor;
  /// The write compiles, and goes to a temporary.
  bool IsSilent;
  /// The data lies behind a pointer, so that a write through a copy lasts.
  bool OutlivesCopy;
  /// The variable is const, and so is its copy even in a mutable lambda.
  bool IsOfConstVariable = false;
};

/// \p Lambda may be as written in a template: clang drops the instances in
/// which such a write is an error, so the overloads are looked up here.
std::vector<ConstWrite> findConstWrites(const LambdaExpr &Lambda,
                                        const Program &P);

/// The operand that \p S assigns to, increments or decrements, also if that is
/// an error.
const Expr *writtenOperand(const Stmt &S, const ASTContext &Context);

} // namespace gpulambda
