// Whether the conditions on the way to an update let several threads pass.
#pragma once

#include "checks/callables/ThreadAxes.h"
#include "checks/callables/Updates.h"

namespace gpulambda {

/// Whether its guards only keep threads within bounds, and test one datum.
bool isRunByManyThreads(const Update &U, const ThreadAxes &Code);

/// The same, where they may also pick a block's first thread.
bool isRunByManyBlocks(const Update &U, const ThreadAxes &Code);

} // namespace gpulambda
