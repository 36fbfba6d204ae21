// Orders the blocks of a CFG as flow::Block asks.
#pragma once

#include "clang/Analysis/CFG.h"

namespace gpulambda {

struct OrderedBlock {
  const clang::CFGBlock *Block;
  /// For the head of a loop: the position after its last block.
  std::optional<uint32_t> LoopEnd;
};

/// Whether control never leaves \p Block, other than by an exception.
bool aborts(const clang::CFGBlock &Block);

/// The blocks that can be reached, with the exit last.
std::vector<OrderedBlock> orderBlocks(const clang::CFG &Graph);

} // namespace gpulambda
