// The largest value that an index takes, in terms of the numbers that are the
// same for all threads and rounds.
#pragma once

#include "analysis/PathTests.h"
#include "analysis/ThreadIndices.h"
#include <variant>

namespace gpulambda {

/// A sum of products.
struct Formula {
  /// A number that does not vary, or a blockDim or a gridDim.
  using Factor = std::variant<const Expr *, ThreadIndex>;
  struct Product {
    int64_t Constant = 1;
    SmallVector<Factor, 2> Factors;
  };
  SmallVector<Product, 2> Terms;
};

struct IndexRange {
  /// The largest index, if the launch has as many threads as its tests allow.
  Formula Last;
  /// The largest that the launch can reach, whatever is tested. Empty outside a
  /// kernel, where that is not known.
  std::optional<Formula> LastLaunched;
  /// A test compares a thread's index with a constant, which may well exceed
  /// the launch.
  bool HasFixedLimit = false;
};

/// Empty unless the index of \p Element is a sum of counters and of threads'
/// indices, and nothing but an upper bound of each keeps a value from it.
std::optional<IndexRange> rangeOf(const ArraySubscriptExpr &Element,
                                  const FunctionDecl &Owner, const Program &P);

} // namespace gpulambda
