#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace gpulambda {

/// An error for the user to read: the cause, then the remedy.
inline llvm::Error failure(const llvm::Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

} // namespace gpulambda
