// What host code sees of a callable that only the device can call.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// nvcc hands the host compiler a stand-in for such a callable.
struct Placeholder {
  const CXXRecordDecl *Class = nullptr;
  /// The call operator as it is declared, which may be a template's.
  const FunctionDecl *Operator = nullptr;
  /// Set for a __device__ lambda. Its stand-in has a call operator that is not
  /// const, takes anything, and returns int. A functor's returns void.
  const LambdaExpr *Lambda = nullptr;
  /// Whether the stand-in returns what the lambda does.
  bool KeepsReturnType = false;

  /// What the call operator does return, in each instance.
  SmallVector<QualType, 1> returnTypes() const;
  bool isReturnTypeWrong() const;
};

/// The __device__ lambdas made in host code, and the classes with a __device__
/// call operator whose return type is deduced.
std::vector<Placeholder> findPlaceholders(const Program &P);

} // namespace gpulambda
