#include "analysis/flow/Buffers.h"
#include "analysis/flow/BufferUsages.h"
#include "analysis/flow/DeadBranches.h"
#include "analysis/flow/Entries.h"
#include "analysis/flow/Fills.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda::flow {
namespace {

using Point = PointerGraph::Point;

class Judge {
public:
  /// It judges the first \p Clones only, since the others may never run.
  Judge(const PointerGraph &Graph, size_t Clones)
      : Graph(Graph), Clones(Clones) {
    for (auto [Id, Own] : llvm::enumerate(Graph.clones()))
      for (auto [At, F] : llvm::enumerate(Own.Source->facts()))
        if (F.Kind == Op::Launch)
          noteLaunch({CloneId(Id), Register(At)});
  }

  std::vector<Violation> find() && {
    llvm::MapVector<ObjectId, std::pair<Problem, const Deed *>> Worst;
    std::vector<const Deed *> Starved;
    for (const Deed &D : Deeds) {
      const auto All = candidatesOf(D);
      const std::optional<Problem> Is = commonProblemOf(D, All);
      if (Is == Problem::NeverWritten)
        Starved.push_back(&D);
      else if (Is)
        if (auto &Known = Worst[All[0]];
            !Known.second || rankOf(*Is) < rankOf(Known.first))
          Known = {*Is, &D};
    }
    for (const Deed *D : firstAmong(Starved))
      Worst.insert({candidatesOf(*D)[0], {Problem::NeverWritten, D}});
    std::vector<Violation> Found;
    for (const auto &[Id, Mistake] : Worst)
      if (Graph.makerOf(Id).In < Clones)
        Found.push_back(describe(Mistake.first, *Mistake.second, Id));
    return Found;
  }

private:
  /// The others follow from memory of the wrong side.
  static unsigned rankOf(Problem Is) {
    return Is == Problem::WrongSide ? 0 : Is == Problem::WrongDirection ? 1 : 2;
  }

  /// Of \p Reads without data, those that the others follow from: the reads of
  /// what nothing writes, and then of what is computed from itself.
  std::vector<const Deed *> firstAmong(llvm::ArrayRef<const Deed *> Reads) {
    std::vector<const Deed *> First;
    const auto IsWritten = [&](ObjectId Id) { return Data.isWritten(Id); };
    llvm::copy_if(Reads, std::back_inserter(First), [&](const Deed *D) {
      return llvm::none_of(candidatesOf(*D), IsWritten);
    });
    for (const Deed *D : First)
      if (const auto All = candidatesOf(*D); !Data.hasData(All[0]))
        Data.suppose(All);
    llvm::DenseSet<ObjectId> Tried;
    for (const Deed *D : Reads)
      if (const auto All = candidatesOf(*D); !Data.hasData(All[0]) &&
                                             Data.isFirstToLack(*D) &&
                                             Tried.insert(All[0]).second)
        if (Fills Supposed = Data; Supposed.suppose(All)) {
          Data = std::move(Supposed);
          First.push_back(D);
        }
    return First;
  }

  void noteLaunch(Point Launch) {
    const Point Outer = outermostCallTo(Launch);
    Register &First = FirstLaunches.try_emplace(Outer.In, None).first->second;
    First = std::min(First, Outer.At);
  }

  llvm::SmallVector<ObjectId, 4> candidatesOf(const Deed &D) const {
    if (D.By.In >= Clones || D.Site == None)
      return {};
    return objectsOf(D, Graph);
  }

  Point outermostCallTo(Point P) const {
    while (Graph.clones()[P.In].Caller.In != None)
      P = Graph.clones()[P.In].Caller;
    return P;
  }

  /// Before that there is no result that a read could have been meant for.
  bool mayFollowLaunch(const Deed &D) const {
    const Point Outer = outermostCallTo(D.By);
    return llvm::any_of(FirstLaunches, [&](const auto &First) {
      return First.first == Outer.In ? First.second <= Outer.At
                                     : Graph.clones()[First.first].Root ==
                                           Graph.clones()[Outer.In].Root;
    });
  }

  std::optional<Problem> commonProblemOf(const Deed &D,
                                         llvm::ArrayRef<ObjectId> All) const {
    const std::optional<Problem> Is =
        All.empty() ? std::nullopt : problemOf(D, All[0]);
    const auto HasSame = [&](ObjectId Id) { return problemOf(D, Id) == Is; };
    const auto IsNeverMade = [&](ObjectId Id) {
      return Graph.factAt(Graph.makerOf(Id)).Kind == Op::Allocate &&
             isRuledOut(Graph.makerOf(Id), Graph);
    };
    return Is && llvm::all_of(All, HasSame) && isCertain(D, Graph) &&
                   !isRuledOut(D.By, Graph) && !llvm::all_of(All, IsNeverMade)
               ? Is
               : std::nullopt;
  }

  std::optional<Problem> problemOf(const Deed &D, ObjectId Id) const {
    const Point Maker = Graph.makerOf(Id);
    const Fact &Made = Graph.factAt(Maker);
    const Usage &Of = Usages[Id];
    if (Made.Flags & SuspectSize && Graph.clones()[Maker.In].On == Side::Host &&
        (D.On == Side::Device || Graph.factAt(D.By).Kind == Op::Transfer))
      return Problem::CountAllocated;
    // Such a pointer may have replaced the one to this buffer.
    if (Graph.mayLeadOutside(D.By.In, D.Pointer))
      return std::nullopt;
    // Unseen code may fill or free it, but cannot move it to the other side.
    if (Graph.solution().hasEscaped(Id) &&
        (!isOnWrongSide(D, Id, Graph) || Graph.program().registersMemory()))
      return std::nullopt;
    const bool ReadsNothing = D.Reads && !Data.isWritten(Id);
    if (Made.Flags & EmptyArray && ReadsNothing && D.On == Side::Host &&
        Usages.lostResultFor(D, Id))
      return Made.Kind == Op::Global || Of.IsZeroed ? Problem::HostOnlyZeros
                                                    : Problem::HostNeverWritten;
    if (Made.Kind == Op::Global)
      return Made.Flags & Unset && ReadsNothing && !Of.Result &&
                     D.On == Side::Device
                 ? std::optional(Problem::ConstantNeverSet)
                 : std::nullopt;
    if (Of.IsZeroed && ReadsNothing && D.On == Side::Host &&
        Usages.lostResultFor(D, Id))
      return Problem::HostOnlyZeros;
    if (Made.Kind != Op::Allocate ||
        Graph.clones()[Maker.In].On != Side::Host ||
        Graph.locate(Maker).role() != Role::Allocation)
      return std::nullopt;
    const Op Does = Graph.factAt(D.By).Kind;
    if (Does == Op::Free)
      return Of.HasRightFree || Made.N == int64_t(Allocator::Unknown) ||
                     Graph.clones()[D.By.In].On != Side::Host
                 ? std::nullopt
                 : std::optional(Problem::WrongFree);
    if (isOnWrongSide(D, Id, Graph))
      return Of.HasRightUse
                 ? std::nullopt
                 : std::optional(Does == Op::Use ? Problem::WrongSide
                                                 : Problem::WrongDirection);
    if (D.Form != PlainWrite && Made.Space == MemorySpace::Device)
      return problemOfFlag(D, Of);
    // Benchmarks send what was never written.
    if (D.Reads && D.On && !Data.hasData(Id))
      return Problem::NeverWritten;
    if (!D.Reads || Data.isWritten(Id) || Of.IsZeroed)
      return std::nullopt;
    if (Made.N == int64_t(Allocator::Cuda))
      return Made.Flags & Unset && D.On == Side::Device
                 ? std::optional(Problem::NeverWritten)
                 : std::nullopt;
    return Made.Flags & Unset && D.On != Side::Device && mayFollowLaunch(D)
               ? std::optional(Problem::HostNeverWritten)
               : std::nullopt;
  }

  /// One that nothing clears or reads only keeps the optimiser from removing a
  /// benchmark's work.
  static std::optional<Problem> problemOfFlag(const Deed &Raise,
                                              const Usage &Of) {
    const unsigned Own = 1U << Raise.Form;
    if (Of.IsRead)
      return Of.Forms == Own ? std::optional(Problem::FlagNeverCleared)
                             : std::nullopt;
    return Of.Forms == (Own | 1U << PlainWrite)
               ? std::optional(Problem::FlagNeverRead)
               : std::nullopt;
  }

  bool isCopyFromHeader(Point Variable) const {
    const Linker::Definition &In = *Graph.clones()[Variable.In].Source;
    return !Graph.program().isShared(In.UnitIndex, Graph.factAt(Variable).N) &&
           !Graph.locate(Variable).isInMainFile();
  }

  Violation describe(Problem Is, const Deed &D, ObjectId Id) const {
    Violation V{Is == Problem::WrongDirection ? Side::Host
                                              : D.On.value_or(Side::Host)};
    V.Is = Is;
    V.IsInferred = true;
    V.Use = wayTo(D, Id, Graph);
    V.Origin = wayTo(Graph.makerOf(Id), Graph);
    if (Is == Problem::WrongFree) {
      V.Found = Graph.factAt(Graph.makerOf(Id)).N;
      V.Limit = int64_t(D.FreesAs);
    } else if (Is == Problem::WrongDirection) {
      V.Found = -1;
      V.Limit = D.IsSource;
    } else if (Is != Problem::WrongSide && Is != Problem::CountAllocated) {
      V.Cause = V.Origin;
    }
    if (Is == Problem::ConstantNeverSet) {
      V.Found = !(Graph.factAt(Graph.makerOf(Id)).Flags & ReadOnly);
      V.Limit = isCopyFromHeader(Graph.makerOf(Id));
    }
    if (Is == Problem::HostOnlyZeros) {
      V.Upload = {{Graph.locate(Usages.lostResultFor(D, Id)->By)}};
      V.Found = !Usages.losesAllResults(D);
    }
    return V;
  }

  const PointerGraph &Graph;
  const size_t Clones;
  const std::vector<Deed> Deeds = deedsIn(Graph);
  Fills Data{Graph, Deeds};
  const BufferUsages Usages{Graph, Deeds, Clones};
  /// The first fact of each root that leads to a launch.
  llvm::DenseMap<CloneId, Register> FirstLaunches;
};

} // namespace

std::vector<Violation> judgeBuffers(const Linker &Program, WantsUnit IsWanted,
                                    BoundCounts &Reached) {
  PointerGraph FromMain(Program, Reached), Rest(Program, Reached);
  if (!FromMain.addMains())
    return {};
  std::vector<FunctionId> Entries = entriesBeside(FromMain, IsWanted);
  const size_t Run = FromMain.clones().size();
  std::vector<Violation> Found;
  // More code can only excuse, so it is spared where nothing needs an excuse.
  if (!Judge(FromMain, Run).find().empty()) {
    if (FromMain.addUnreached())
      Found = Judge(FromMain, Run).find();
    else
      llvm::append_range(Entries, Program.mains());
  }
  if (Rest.addEntries(Entries))
    llvm::append_range(Found, Judge(Rest, Rest.clones().size()).find());
  return Found;
}

} // namespace gpulambda::flow
