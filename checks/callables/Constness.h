// Whether the code that receives a lambda calls it as const.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

struct Handling {
  /// The first place that calls the lambda as const, or hands it to a library
  /// that does.
  SourceLocation ConstCall;
  /// The library, if it is one.
  const NamedDecl *ConstCaller = nullptr;
  /// Whether it goes somewhere that cannot be followed.
  bool Escapes = false;
  /// Whether it is handed to a kernel, or to a library that launches.
  bool IsLaunched = false;

  bool allowsMutable() const { return ConstCall.isInvalid() && !Escapes; }
};

/// Follows \p Lambda through variables and templates as they are written,
/// because a wrong call leaves clang without their instances.
Handling handlingOf(const LambdaExpr &Lambda, const Program &P);

} // namespace gpulambda
