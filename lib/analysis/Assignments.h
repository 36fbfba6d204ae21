// Every place that may change a variable or a field.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

struct Assignment {
  /// The new value, or the call that allocates into the target. Null if the
  /// target is handed to code that may change it in any way.
  const Expr *Value;
  const FunctionDecl *In;
  /// For a field, the variable whose member it is, if it is one's.
  const VarDecl *Object;
};

class Assignments {
public:
  explicit Assignments(const Program &P);

  /// For pointers and objects. Arithmetic on a pointer does not count.
  ArrayRef<Assignment> to(const ValueDecl &Target) const;

private:
  llvm::DenseMap<const Decl *, SmallVector<Assignment, 1>> ByTarget;
};

} // namespace gpulambda
