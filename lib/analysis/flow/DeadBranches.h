// The branches of a clone that its call's constant arguments rule out.
#pragma once

#include "analysis/flow/PointerGraph.h"

namespace gpulambda::flow {

/// Whether \p Fact, or a call that leads to its clone, lies in such a branch.
bool isRuledOut(PointerGraph::Point Fact, const PointerGraph &Graph);

} // namespace gpulambda::flow
