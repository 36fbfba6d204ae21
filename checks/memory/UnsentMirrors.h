// Kokkos mirrors that the host fills and then drops.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// The first write to each local mirror that nothing reads or copies. A
/// function with a kernel is left to the flow analysis, which shows the stale
/// read.
SmallVector<const DeclRefExpr *> writesToUnsentMirrorsIn(const FunctionDecl &F,
                                                         const Program &P);

} // namespace gpulambda
