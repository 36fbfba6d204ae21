#include "analysis/flow/Deeds.h"
#include "analysis/flow/Hazard.h"
#include "llvm/ADT/BitVector.h"

namespace gpulambda::flow {
namespace {

using Point = PointerGraph::Point;

/// For each block its immediate dominator, or None.
std::vector<uint32_t> dominatorsOf(llvm::ArrayRef<Block> Blocks,
                                   const Unit &In) {
  std::vector<uint32_t> Dominators(Blocks.size(), None);
  for (auto [Index, From] : llvm::enumerate(Blocks))
    for (const Edge &E : From.Edges.in(In.Edges)) {
      if (E.Target <= Index || (Index && Dominators[Index] == None))
        continue;
      uint32_t &Known = Dominators[E.Target];
      for (uint32_t Other = Index; Known != Other;)
        if (Known == None)
          Known = Other;
        else if (Known > Other)
          Known = Dominators[Known];
        else
          Other = Dominators[Other];
    }
  return Dominators;
}

class Collector {
public:
  explicit Collector(const PointerGraph &Graph) : Graph(Graph) {}

  std::vector<Deed> run() && {
    for (CloneId In = 0; In < Graph.clones().size(); ++In)
      addClone(In);
    return std::move(Deeds);
  }

private:
  void addClone(CloneId In) {
    const PointerGraph::Clone &Own = Graph.clones()[In];
    const llvm::ArrayRef<Block> Blocks =
        Own.Source->Body->Blocks.in(Own.Source->In->Blocks);
    const std::vector<uint32_t> Dominators =
        dominatorsOf(Blocks, *Own.Source->In);
    const DeedId AtEntry =
        Own.Depth ? AtCalls.try_emplace({Own.Caller.In, Own.Caller.At}, None)
                        .first->second
                  : None;
    std::vector<DeedId> AtEnds;
    Updated = llvm::BitVector(Own.Source->facts().size());
    for (auto [B, Dominator] : llvm::zip(Blocks, Dominators)) {
      LastRead = Dominator == None ? AtEntry : AtEnds[Dominator];
      for (uint32_t I = 0; I < B.Facts.Count; ++I)
        addFact({In, B.Facts.First + I});
      AtEnds.push_back(LastRead);
    }
  }

  void addFact(Point Here) {
    const Fact &F = Graph.factAt(Here);
    if (F.Kind == Op::Use && !(F.Flags & OfType)) {
      addUse(Here);
    } else if ((F.Kind == Op::Store || F.Kind == Op::Copy) && !Updated[F.A] &&
               !(F.Flags & (Zeroes | OfTransfer)) &&
               !Graph.clones()[Here.In].Source->isInitialiser()) {
      Deed &Made = add(Here, F.A, None);
      Made.Fills = true;
      // The host's copy may stand for a call of the runtime.
      if (const Side Runs = Graph.clones()[Here.In].On;
          F.Kind == Op::Store || Runs == Side::Device)
        Made.On = Runs;
    } else if (F.Kind == Op::Free) {
      add(Here, F.A, F.Site).FreesAs = static_cast<Allocator>(F.N);
    } else if (F.Kind == Op::Transfer) {
      addEnd(Here, /*IsSource=*/false);
      addEnd(Here, /*IsSource=*/true);
    } else if (F.isCall() && LastRead != None) {
      AtCalls[{Here.In, Here.At}] = LastRead;
    }
  }

  void addUse(Point Here) {
    const Fact &F = Graph.factAt(Here);
    const Side Runs = Graph.clones()[Here.In].On;
    const Side On = F.Flags & OnDevice ? Side::Device : Runs;
    // What the host adds to is not waiting for the device's result.
    const bool Updates =
        On == Side::Device && F.Flags & Reads && F.Flags & Writes;
    Deed &Made = add(Here, F.A, F.Site);
    if (Runs == Side::Device)
      Made.Form = static_cast<WriteForm>(F.N);
    Updated[F.A] = Updates || Made.Form != PlainWrite;
    if (Runs == Side::Device || (F.Site != None && !(F.Flags & OnEitherSide)))
      Made.On = On;
    Made.Reads = F.Flags & Reads;
    Made.Fills = !Updates && !(F.Flags & (Zeroes | ReadOnly)) &&
                 (F.Flags & (Reads | Writes)) != Reads;
    if (Runs == Side::Device && Made.Reads && !(F.Flags & UncertainOnDevice))
      LastRead = Deeds.size() - 1;
  }

  void addEnd(Point Copy, bool IsSource) {
    const llvm::ArrayRef<Argument> Operands = Graph.argumentsAt(Copy);
    const Argument &End = Operands[IsSource ? transfer::From : transfer::To];
    Deed &Made = add(Copy, End.Value, End.Site);
    Made.Fills = !IsSource;
    Made.IsSource = IsSource;
    if (const Register Kind = Operands[transfer::Kind].Value; Kind != None)
      if (const Fact &Way = Graph.factAt({Copy.In, Kind});
          Way.Kind == Op::Constant &&
          !(Graph.factAt(Copy).Flags & (IsSource ? FromSymbol : ToSymbol)) &&
          isDeviceEnd(Way.N, IsSource))
        Made.On = Side::Device;
    // The source is the next deed.
    if (!IsSource && Made.On)
      Made.After = Deeds.size();
  }

  Deed &add(Point By, Register Pointer, SiteId Site) {
    Deeds.push_back({By, Pointer, Site});
    Deeds.back().After = LastRead;
    return Deeds.back();
  }

  const PointerGraph &Graph;
  std::vector<Deed> Deeds;
  /// What LastRead was there.
  llvm::DenseMap<std::pair<CloneId, Register>, DeedId> AtCalls;
  DeedId LastRead = None;
  /// By register: the device's last use of that address updated or raised it.
  llvm::BitVector Updated;
};

} // namespace

std::vector<Deed> deedsIn(const PointerGraph &Graph) {
  return Collector(Graph).run();
}

bool isOnWrongSide(const Deed &D, ObjectId Id, const PointerGraph &Graph) {
  return D.On &&
         Graph.factAt(Graph.makerOf(Id)).Space == ownSpaceOf(opposite(*D.On));
}

llvm::SmallVector<ObjectId, 4> objectsOf(const Deed &D,
                                         const PointerGraph &Graph) {
  auto All = Graph.objectsOf(D.By.In, D.Pointer);
  const auto IsWrong = [&](ObjectId Id) { return isOnWrongSide(D, Id, Graph); };
  if (llvm::any_of(All, IsWrong) && !llvm::all_of(All, IsWrong) &&
      isCertain(D, Graph))
    llvm::erase_if(All, IsWrong);
  return All;
}

bool isCertain(const Deed &D, const PointerGraph &Graph) {
  for (Point P = D.By; P.In != None; P = Graph.clones()[P.In].Caller)
    if (Graph.factAt(P).Flags &
        (Graph.clones()[P.In].On == Side::Host ? UncertainOnHost
                                               : UncertainOnDevice))
      return false;
  return true;
}

Path wayTo(Point End, const PointerGraph &Graph) {
  Path Way = {{Graph.locate(End)}};
  for (CloneId In = End.In; Graph.clones()[In].Depth;
       In = Graph.clones()[In].Caller.In)
    if (const Location Call = Graph.locate(Graph.clones()[In].Caller))
      Way.insert(Way.begin(), {Call});
  return Way;
}

Path wayTo(const Deed &D, ObjectId Id, const PointerGraph &Graph) {
  Path Way = {{Graph.locate(D.By.In, D.Site)}};
  Way.back().Crosses = Graph.factAt(D.By).Flags & OnDevice;
  for (CloneId In = D.By.In; Graph.clones()[In].Caller.In != None;) {
    const Point Caller = Graph.clones()[In].Caller;
    const bool IsOnDevice = Graph.clones()[In].On == Side::Device;
    Step Call{Graph.locate(Caller)};
    Call.Via = Graph.locate(D.By.In, D.Site);
    Call.Crosses = Graph.factAt(Caller).Kind == Op::Launch;
    for (const Argument &Given : llvm::reverse(Graph.argumentsAt(Caller)))
      if (llvm::is_contained(Graph.objectsOf(Caller.In, Given.Value), Id)) {
        Call.Argument = Graph.locate(Caller.In, Given.Site);
        Call.IsDirect = true;
        Call.IsPointer = Given.IsPointer;
      }
    if (!IsOnDevice && !Call.IsDirect)
      break;
    if (Call.At)
      Way.insert(Way.begin(), Call);
    In = Caller.In;
  }
  return Way;
}

} // namespace gpulambda::flow
