// What traits and expressions ask about a callable, and whether nvcc's
// placeholder answers as the callable would.
#pragma once

#include "checks/callables/Placeholders.h"

namespace gpulambda {

enum class TraitQuery : uint8_t {
  /// As by std::invoke_result or decltype: answered wrongly, in silence.
  ReturnType,
  /// As by cuda::std::invoke_result, which asserts for a __device__ lambda.
  GuardedReturnType,
  /// The return type of a call on a const object: the stand-in has none.
  ConstReturnType,
  Invocability,
  Signature,
};

/// Whether \p D is of the standard library or of libcu++.
bool isStandard(const Decl *D);

/// What the standard trait \p D asks, if it is one.
std::optional<TraitQuery> questionOf(const NamedDecl *D);

/// The answer that clang gave to a question of yes or no.
std::optional<bool> valueOf(const Expr &E, const ASTContext &Context);
std::optional<bool> valueOf(const CXXRecordDecl *Trait);

/// The type of the object whose call operator \p E calls, if it does.
QualType calledObject(const Expr *E);

/// How a question is put.
struct Asking {
  TraitQuery Asked;
  bool IsObjectConst;
  /// Not so where it only counts that the question is well-formed.
  bool IsAnswerUsed;
  std::optional<bool> Truth;
};

/// The question that \p Callable's placeholder fails at, if it does.
std::optional<TraitQuery> failedQuestion(const Placeholder &Callable,
                                         const Asking &How, const Program &P);

} // namespace gpulambda
