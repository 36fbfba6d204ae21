// Where host code asks about a callable, and is answered for its placeholder.
#pragma once

#include "model/Placeholders.h"

namespace gpulambda {

enum class Question : uint8_t {
  /// As by std::invoke_result or decltype: answered wrongly, in silence.
  ReturnType,
  /// As by cuda::std::invoke_result, which asserts for a __device__ lambda.
  GuardedReturnType,
  /// The return type of a call on a const object: the stand-in has none.
  ConstReturnType,
  Invocability,
  Signature,
};

/// A question to which the host gets another answer than the device.
struct HostQuery {
  const Placeholder *Callable;
  Question Asked;
  /// The project's calls that lead there, and last the question itself or the
  /// call of the library that asks it.
  SmallVector<std::pair<SourceLocation, const NamedDecl *>, 2> Route;
};

class HostQueries {
public:
  explicit HostQueries(const Program &P);

  ArrayRef<HostQuery> all() const { return All; }
  bool isAskedAbout(const FunctionDecl &Operator) const;

private:
  std::vector<Placeholder> Callables;
  std::vector<HostQuery> All;
};

} // namespace gpulambda
