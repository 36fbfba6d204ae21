// Tells, by preprocessing alone, whether a check can apply to a file.
#pragma once

#include "HeaderContents.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace gpulambda {

/// False only if the file is not CUDA, and its preprocessed text shows no GPU
/// library. \p InUse may be null.
bool mayHoldGpuCode(clang::CompilerInstance &Model,
                    const HeaderContents *InUse);

} // namespace gpulambda
