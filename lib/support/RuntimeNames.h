// The names that messages and fixes use for the runtime's functions.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace gpulambda {

/// \p OfCuda, or its counterpart in HIP.
inline std::string runtimeName(llvm::StringRef OfCuda, bool IsHip) {
  if (!IsHip || !OfCuda.consume_front("cuda"))
    return OfCuda.str();
  return OfCuda == "FreeHost" ? "hipHostFree" : "hip" + OfCuda.str();
}

} // namespace gpulambda
