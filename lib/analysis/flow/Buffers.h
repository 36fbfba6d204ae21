// Mistakes that show in all that the program may ever do with one buffer, in
// whatever order and under whatever conditions it does it.
#pragma once

#include "analysis/flow/Linker.h"
#include "analysis/flow/Paths.h"

namespace gpulambda::flow {

/// At most one for each allocation. A function that no main reaches is judged
/// only if its unit \p IsWanted.
std::vector<Violation> judgeBuffers(const Linker &Program, WantsUnit IsWanted,
                                    BoundCounts &Reached);

} // namespace gpulambda::flow
