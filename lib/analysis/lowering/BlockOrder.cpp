#include "analysis/lowering/BlockOrder.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/BitVector.h"
#include <set>

using namespace clang;

namespace gpulambda {

bool aborts(const CFGBlock &Block) {
  return Block.hasNoReturnElement() ||
         llvm::any_of(Block, [](const CFGElement &Element) {
           const auto Statement = Element.getAs<CFGStmt>();
           return Statement && isa<CXXThrowExpr>(Statement->getStmt());
         });
}

static std::vector<const CFGBlock *> reversePostOrder(const CFG &Graph) {
  std::vector<const CFGBlock *> Order;
  llvm::BitVector Seen(Graph.getNumBlockIDs());
  Seen.set(Graph.getExit().getBlockID());
  SmallVector<std::pair<const CFGBlock *, unsigned>> Stack;
  const auto Enter = [&](const CFGBlock *Block) {
    if (!Block || Seen.test(Block->getBlockID()))
      return;
    Seen.set(Block->getBlockID());
    Stack.emplace_back(Block, aborts(*Block) ? 0 : Block->succ_size());
  };
  Enter(&Graph.getEntry());
  while (!Stack.empty()) {
    auto &[Block, Left] = Stack.back();
    if (Left)
      Enter(Block->succ_begin()[--Left]);
    else
      Order.push_back(Stack.pop_back_val().first);
  }
  std::reverse(Order.begin(), Order.end());
  return Order;
}

namespace {

class Orderer {
public:
  explicit Orderer(const CFG &Graph)
      : Blocks(reversePostOrder(Graph)), Ranks(Graph.getNumBlockIDs(), -1),
        IsPlaced(Blocks.size()) {
    for (auto [Rank, Block] : llvm::enumerate(Blocks))
      Ranks[Block->getBlockID()] = static_cast<int>(Rank);
    for (size_t Rank = 0; Rank < Blocks.size(); ++Rank)
      place(Rank);
    Order.push_back({&Graph.getExit(), std::nullopt});
  }

  std::vector<OrderedBlock> Order;

private:
  /// The ranks of the blocks that lead back to \p Head, its own if it has any.
  std::set<size_t> loopOf(size_t Head) const {
    std::set<size_t> Body;
    SmallVector<size_t> Pending = {Head};
    while (!Pending.empty())
      for (const CFGBlock *Before : Blocks[Pending.pop_back_val()]->preds()) {
        const int Rank = Before ? Ranks[Before->getBlockID()] : -1;
        if (Rank >= static_cast<int>(Head) && Body.insert(Rank).second)
          Pending.push_back(Rank);
      }
    return Body;
  }

  void place(size_t Rank) {
    if (IsPlaced.test(Rank))
      return;
    IsPlaced.set(Rank);
    const size_t Position = Order.size();
    Order.push_back({Blocks[Rank], std::nullopt});
    const std::set<size_t> Body = loopOf(Rank);
    for (const size_t Member : Body)
      place(Member);
    if (!Body.empty())
      Order[Position].LoopEnd = Order.size();
  }

  const std::vector<const CFGBlock *> Blocks;
  std::vector<int> Ranks;
  llvm::BitVector IsPlaced;
};

} // namespace

std::vector<OrderedBlock> orderBlocks(const CFG &Graph) {
  return std::move(Orderer(Graph).Order);
}

} // namespace gpulambda
