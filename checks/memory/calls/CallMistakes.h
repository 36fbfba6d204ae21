// The mistakes of memory-call that show in how a call is written.
#pragma once

#include "analysis/MemoryCalls.h"
#include "source/SourceText.h"

namespace gpulambda {

struct CallMistake {
  struct Remark {
    SourceLocation At;
    std::string Text;
    Fix Edits;
  };
  Remark Warning;
  std::optional<Remark> Note;
  /// What the warnings for one cause have in common, if not their place.
  SourceLocation Cause;
};

using MaybeMistake = std::optional<CallMistake>;

/// A warning whose \p Text follows the name of the function that \p C calls.
inline CallMistake blame(const Call &C, SourceLocation At, const Twine &Text,
                         const Fix &Edits = {}) {
  return {{At, ("'" + displayName(*C.Callee) + "' " + Text).str(), Edits}};
}

inline bool isNull(const Expr *Value, const Program &P) {
  return Value && Value->IgnoreParenCasts()->isNullPointerConstant(
                      P.context(), Expr::NPC_ValueDependentIsNotNull);
}

/// For the calls that allocate, copy or fill.
using MemoryCallTest = MaybeMistake(const Call &C, const MemoryCall &Written,
                                    const Program &P);
/// For any call.
using CallTest = MaybeMistake(const Call &C, const Program &P);

// WrongSizes.cpp
MemoryCallTest wrongSizeof, mismatchedEnds, overrun;
// MixedUnits.cpp
MemoryCallTest unscaledTerm, unscaledOffset, scaledDestination, scaledSource,
    scaledTwice;
CallTest scaledArgument, pitchAsStride;
// FillValues.cpp
MemoryCallTest wrongFill;
// MisplacedArguments.cpp
MemoryCallTest pointerAsResult, directionAsOffset, pointerAsArray, bytesAsRows,
    pitchOnHost, sameEnds;
// MissingMemory.cpp
MemoryCallTest missingDestination, missingSource;
CallTest missingKernelArgument, missingOutput;
// PastedCalls.cpp
MemoryCallTest sizeOfOtherBuffer, overwrittenCopy;
// AlgorithmCalls.cpp
CallTest mixedRange, onlySizeQuery, bytesAsDimension;

} // namespace gpulambda
