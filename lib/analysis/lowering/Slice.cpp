#include "analysis/lowering/Slice.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace gpulambda {

using namespace flow; // NOLINT(google-build-using-namespace)

static bool hasEffect(const Fact &F) {
  return F.Kind >= Op::Store || F.Kind == Op::Parameter ||
         F.Flags & (Dropped | EmptyArray);
}

static const Fact &baseOf(Register Address, const FunctionBody &Body) {
  return Body.Facts[flow::baseOf(Address, Body.Facts)];
}

/// A pointer that the source goes on to use, and no fact does, is out of sight.
static void markDropped(FunctionBody &Body) {
  llvm::BitVector Used(Body.Facts.size());
  const auto Use = [&](Register R) {
    if (R != None)
      Used.set(R);
  };
  llvm::for_each(Body.Discarded, Use);
  for (const Fact &F : Body.Facts)
    llvm::for_each(operandsOf(F, Body.Arguments), Use);
  for (auto [Index, F] : llvm::enumerate(Body.Facts))
    if (const Fact &Base = baseOf(Index, Body);
        !Used.test(Index) && !(Base.Flags & Numbers) &&
        llvm::is_contained({Op::Load, Op::Call, Op::Dispatch, Op::Allocate,
                            Op::Select, Op::Typed},
                           Base.Kind))
      F.Flags |= Dropped;
}

/// A use of a local counts only once something else needs the local.
static llvm::BitVector findNeeded(const FunctionBody &Body) {
  llvm::BitVector Needed(Body.Facts.size());
  llvm::DenseMap<const Fact *, llvm::SmallVector<Register, 2>> WritesTo;
  llvm::SmallVector<Register> Pending;
  for (auto [Index, F] : llvm::enumerate(Body.Facts)) {
    if ((F.Kind == Op::Store || F.Kind == Op::Copy ||
         (F.Kind == Op::Use && !(F.Flags & OnDevice))) &&
        baseOf(F.A, Body).Kind == Op::Local)
      WritesTo[&baseOf(F.A, Body)].push_back(Index);
    else if (hasEffect(F))
      Pending.push_back(Index);
  }
  for (const Edge &E : Body.Edges)
    Pending.push_back(E.Condition);
  while (!Pending.empty()) {
    const Register Index = Pending.pop_back_val();
    if (Index == None || Needed.test(Index))
      continue;
    Needed.set(Index);
    const Fact &F = Body.Facts[Index];
    append_range(Pending, operandsOf(F, Body.Arguments));
    append_range(Pending, WritesTo.lookup(&F));
  }
  return Needed;
}

void appendSlice(FunctionBody Body, Function F, UnitDraft &Unit) {
  markDropped(Body);
  const llvm::BitVector Needed = findNeeded(Body);
  // How many needed facts come before each.
  std::vector<Register> Before(Body.Facts.size() + 1);
  for (size_t I = 0; I < Body.Facts.size(); ++I)
    Before[I + 1] = Before[I] + Needed.test(I);
  const auto Renumber = [&](Register &R) { R = R == None ? None : Before[R]; };
  const auto Next = [](const auto &Array) {
    return static_cast<uint32_t>(Array.size());
  };

  F.Facts = {Next(Unit.Facts), Before.back()};
  F.Blocks = {Next(Unit.Blocks), Next(Body.Blocks)};
  Unit.Functions.push_back(F);
  for (const unsigned Index : Needed.set_bits()) {
    Fact &Kept = Unit.Facts.emplace_back(Body.Facts[Index]);
    Renumber(Kept.A);
    if (Kept.hasArguments()) {
      Kept.B += Next(Unit.Arguments);
    } else {
      Renumber(Kept.B);
      Renumber(Kept.C);
    }
  }
  for (Block B : Body.Blocks) {
    const uint32_t First = Before[B.Facts.First];
    B.Facts = {First, Before[B.Facts.First + B.Facts.Count] - First};
    B.Edges.First += Next(Unit.Edges);
    Unit.Blocks.push_back(B);
  }
  for (const Argument &A : Body.Arguments)
    Renumber(Unit.Arguments.emplace_back(A).Value);
  for (const Edge &E : Body.Edges)
    Renumber(Unit.Edges.emplace_back(E).Condition);
}

} // namespace gpulambda
