// What a described function does with memory, and with which arguments.
#pragma once

#include "ast/Program.h"
#include "support/MemorySpace.h"

namespace gpulambda {

struct RuntimeFunction : FunctionDescription {
  /// The description that lists it, if any.
  const Description *Library = nullptr;
  /// It is the project's, and only calls a function that is listed.
  bool IsForwarded = false;

  /// As memcpy and memset, which need their memory on the caller's side.
  bool isDoneInPlace() const { return Touched && Does != Effect::Stores; }
  unsigned leastArguments() const;
  /// The position of the parameter with that meaning, if \p C has one.
  std::optional<size_t> positionOf(StringRef Meaning, const Call &C) const;
  size_t positionOfFreed(const Call &C) const {
    return positionOf("pointer", C).value_or(0);
  }
  /// Null if \p C has no such argument.
  const Expr *argument(StringRef Meaning, const Call &C) const;
};

RuntimeFunction runtimeFunction(const FunctionDecl &F, const Program &P);

/// Whether \p Type is that of the status which a runtime returns.
bool isRuntimeStatus(QualType Type);
bool isStream(QualType Type);

/// Whether \p D is of a library that neither uses nor waits for a GPU.
bool isOfHostLibrary(const Decl &D);
/// Whether the C standard has \p F.
bool isOfCLibrary(const FunctionDecl &F);

/// Whether \p D is the property by which a GPU says that it reads any memory.
bool tellsOfPageableMemory(const ValueDecl &D);

} // namespace gpulambda
