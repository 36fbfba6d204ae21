// The ways in which a program works out how many blocks cover its data.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

struct BlockCount {
  /// What is divided, without the constants that round it up.
  const Expr *Size;
  int64_t Divisor;
};

/// Empty unless \p Number is written as "(n + d - 1) / d", "n / d + 1", "n / d
/// + (n % d != 0)", "ceil(n / d)" or "divideUp(n, d)", for a constant d and an
/// n that is none.
std::optional<BlockCount> asBlockCount(const Expr &Number, const Program &P);

} // namespace gpulambda
