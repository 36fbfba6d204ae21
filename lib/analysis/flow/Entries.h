// Where the code starts that no main is known to run, such as a library's.
#pragma once

#include "analysis/flow/PointerGraph.h"

namespace gpulambda::flow {

/// The outermost functions that lead to an allocation for the device, and that
/// \p FromMain does not reach.
std::vector<FunctionId> entriesBeside(const PointerGraph &FromMain,
                                      WantsUnit IsWanted);

} // namespace gpulambda::flow
