// What a pragma has a say over.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace gpulambda {

enum class PragmaReach : uint8_t {
  Nothing,
  /// The next statement or declaration.
  Next,
  /// All that follows, as "pack" does. So may one that we do not know.
  Onwards
};

/// \p Text starts at a "#pragma" or a "_Pragma".
PragmaReach reachOfPragma(llvm::StringRef Text);

/// Whether \p Text has a pragma of that reach at the start of a line, or as an
/// operator.
bool hasPragma(llvm::StringRef Text, PragmaReach Reach);

} // namespace gpulambda
