#include "analysis/flow/DeadBranches.h"
#include "llvm/ADT/BitVector.h"

namespace gpulambda::flow {

using Point = PointerGraph::Point;

/// The parameter or the constant that is all which is ever stored in \p Local;
/// may be None.
static Register onlyValueOf(Register Local, const Linker::Definition &In) {
  const llvm::ArrayRef<Fact> Facts = In.facts();
  Register Found = None;
  for (const Fact &F : Facts) {
    if (F.Kind == Op::Store && F.A == Local) {
      if (F.B == None ||
          !llvm::is_contained({Op::Parameter, Op::Constant}, Facts[F.B].Kind) ||
          Found != None)
        return None;
      Found = F.B;
    } else if (F.Kind != Op::Load && F.Kind != Op::Use &&
               llvm::is_contained(operandsOf(F, In.In->Arguments), Local)) {
      return None;
    }
  }
  return Found;
}

static std::optional<int64_t> constantAt(Point P, const PointerGraph &Graph) {
  if (P.At == None)
    return std::nullopt;
  const PointerGraph::Clone &Own = Graph.clones()[P.In];
  const Fact &F = Graph.factAt(P);
  const auto Of = [&](Register R) { return constantAt({P.In, R}, Graph); };
  if (F.Kind == Op::Constant)
    return F.N;
  if (F.Kind == Op::Load && Graph.factAt({P.In, F.A}).Kind == Op::Local)
    return Of(onlyValueOf(F.A, *Own.Source));
  if (F.Kind == Op::Parameter && Own.Depth &&
      size_t(F.N) < Graph.argumentsAt(Own.Caller).size())
    return constantAt({Own.Caller.In, Graph.argumentsAt(Own.Caller)[F.N].Value},
                      Graph);
  if (F.Kind != Op::Binary || static_cast<Operator>(F.N) != Operator::Equal)
    return std::nullopt;
  const std::optional<int64_t> Left = Of(F.A), Right = Of(F.B);
  return Left && Right ? std::optional<int64_t>(Left == Right) : std::nullopt;
}

static bool isInDeadBlock(Point P, const PointerGraph &Graph) {
  const Linker::Definition &Source = *Graph.clones()[P.In].Source;
  const llvm::ArrayRef<Block> Blocks =
      Source.Body->Blocks.in(Source.In->Blocks);
  llvm::BitVector IsLive(Blocks.size());
  IsLive.set(0);
  for (auto [Index, B] : llvm::enumerate(Blocks)) {
    if (P.At < B.Facts.First + B.Facts.Count)
      return !IsLive[Index];
    for (const Edge &E : B.Edges.in(Source.In->Edges)) {
      const std::optional<int64_t> Holds =
          constantAt({P.In, E.Condition}, Graph);
      if (IsLive[Index] && Holds != 0)
        IsLive.set(E.Target);
      if (Holds.value_or(0))
        break;
    }
  }
  return false;
}

bool isRuledOut(Point Fact, const PointerGraph &Graph) {
  llvm::DenseSet<CloneId> Seen;
  for (llvm::SmallVector<Point> Pending = {Fact}; !Pending.empty();) {
    const Point Next = Pending.pop_back_val();
    if (Next.In == None)
      return false;
    if (!isInDeadBlock(Next, Graph) && Seen.insert(Next.In).second)
      llvm::append_range(Pending, Graph.clones()[Next.In].Callers);
  }
  return true;
}

} // namespace gpulambda::flow
