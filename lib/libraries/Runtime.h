// What the C library and the runtimes of CUDA and SYCL do with memory.
#pragma once

#include "ast/Program.h"
#include "support/MemorySpace.h"

namespace gpulambda {

enum class Effect : uint8_t {
  /// Nothing is known.
  None,
  /// Returns new memory.
  Returns,
  /// Stores new memory through its first argument.
  Stores,
  /// Copies from its second argument to its first, on the calling side.
  Copies,
  /// Has the runtime copy or fill memory.
  Transfers,
  Frees,
  /// Waits for the stream that is its first argument.
  Waits,
  Launches,
  /// May use any memory, and allocate again what was freed.
  RunsGraph,
  /// Stores the address of its second argument through its first.
  GivesSymbol,
  /// Makes the host memory of its first argument readable for the device.
  Registers,
  Unregisters,
  /// Tells which kind of memory its second argument points to.
  Inspects,
  /// Returns a number that the user of the program chooses.
  ReadsInput,
  /// May write through its arguments and wait for the device, and succeeds.
  Writes,
  /// Changes no value of the program, and does not wait.
  Keeps,
};

struct RuntimeFunction {
  Effect Does = Effect::None;
  /// How many of its first arguments the calling side dereferences.
  unsigned Touched = 0;
  MemorySpace Space = MemorySpace::Unknown;

  Allocator Family = Allocator::Unknown;
  /// What its first parameters mean, as in "to from bytes kind".
  StringRef Parameters;
  bool IsAsynchronous = false;

  unsigned leastArguments() const;
  /// The position of the parameter with that meaning, if \p C has one.
  std::optional<size_t> positionOf(StringRef Meaning, const Call &C) const;
  /// Null if \p C has no such argument.
  const Expr *argument(StringRef Meaning, const Call &C) const;
};

/// \p F is library code.
RuntimeFunction runtimeFunction(const FunctionDecl &F, const Program &P);

/// Whether \p D is the property by which a GPU says that it reads any memory.
bool tellsOfPageableMemory(const ValueDecl &D);

} // namespace gpulambda
