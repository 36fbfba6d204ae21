// The words of a note whose fix may change the meaning.
#pragma once

#include "llvm/ADT/Twine.h"

namespace gpulambda {

/// For a fix that the warning itself describes.
inline constexpr llvm::StringLiteral ChoiceAction = "apply the fix";

inline constexpr llvm::StringLiteral UnsafeForIncluder =
    "it does not suit another file that includes this one";

inline std::string wordChoice(const llvm::Twine &Action,
                              llvm::StringRef Doubt) {
  return Doubt.empty() ? Action.str()
                       : (Action + ", but check it: " + Doubt).str();
}

} // namespace gpulambda
