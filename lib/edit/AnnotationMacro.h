// The project's own way to say __host__ __device__ where a host compiler reads.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// A macro for both annotations that also has a definition for host compilers,
/// and that the header with \p Loc has by itself there. Empty if there is none,
/// or \p Loc is in no header.
StringRef annotationMacroAt(SourceLocation Loc, const Program &P);

} // namespace gpulambda
