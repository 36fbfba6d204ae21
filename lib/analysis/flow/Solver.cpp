#include "analysis/flow/Solver.h"
#include "analysis/flow/Buffers.h"
#include "analysis/flow/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ThreadPool.h"
#include <future>

namespace gpulambda::flow {

void Solver::solveRoot(FunctionId Id) {
  if (Program.definitions()[Id].In->Notes.IsDevicePass)
    return;
  const Function &Body = *Program.definitions()[Id].Body;
  const FunctionSummary *Summary =
      Body.RunsOnHost ? summaryOf(Id, Side::Host) : nullptr;
  if (Summary && Body.IsMain)
    Interpreter(*this, Id, Side::Host, {}).runProgram(*Summary);
}

void Solver::solveRoots(const llvm::SetVector<FunctionId> &Order,
                        size_t First) {
  for (const FunctionId Id : llvm::drop_begin(Order, First))
    solveRoot(Id);
}

/// What stays within one file cannot meet another file's, so each file has a
/// solver of its own for that.
void Solver::solveSelfContained(const llvm::SetVector<FunctionId> &Wanted,
                                unsigned Threads) {
  std::map<uint32_t, std::vector<FunctionId>> ByUnit;
  for (const FunctionId Id : Wanted)
    if (const Linker::Definition &D = Program.definitions()[Id];
        D.Body->RunsOnHost && !D.In->Notes.IsDevicePass)
      ByUnit[D.UnitIndex].push_back(Id);
  if (ByUnit.size() < 2)
    return;
  const llvm::SetVector<FunctionId> Outgoing = Program.findOutgoing();
  std::vector<Solver> Parts(ByUnit.size(), *this);
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Threads));
  for (auto [Part, Unit] : llvm::zip(Parts, ByUnit))
    Pool.async([&, &Part = Part, &Roots = Unit.second] {
      for (const FunctionId Id : Roots)
        if (!Outgoing.contains(Id))
          Part.solveRoot(Id);
        else
          Part.solveKernelsOf(Id, Outgoing);
    });
  Pool.wait();
  for (Solver &Part : Parts)
    absorb(std::move(Part));
}

void Solver::solveKernelsOf(FunctionId Id,
                            const llvm::SetVector<FunctionId> &Outgoing) {
  const Linker::Definition &D = Program.definitions()[Id];
  for (const Fact &F : D.facts())
    if (F.Kind == Op::Launch && D.facts()[F.A].Kind == Op::Function)
      if (const FunctionId Kernel =
              Program.resolve(D.UnitIndex, D.facts()[F.A].N);
          Kernel != None && !Outgoing.contains(Kernel) &&
          Program.definitions()[Kernel].UnitIndex == D.UnitIndex)
        summaryOf(Kernel, Side::Device);
}

void Solver::absorb(Solver &&Part) {
  Specialised.merge(Part.Specialised);
  Reached += Part.Reached;
  llvm::move(Part.Candidates, std::back_inserter(Candidates));
  llvm::move(Part.Suppositions, std::back_inserter(Suppositions));
  llvm::move(Part.Certain, std::back_inserter(Certain));
  EverManaged.insert(Part.EverManaged.begin(), Part.EverManaged.end());
  for (const auto &[Member, Held] : Part.Members)
    publish(Member, Held);
  Dangling.absorb(Part.Dangling);
  Excused.merge(Part.Excused);
  Frees.merge(Part.Frees);
}

/// Other functions have a part in a finding of the wanted ones through a call,
/// a virtual call, a member, or the variables that are set up before main.
void Solver::solveRelated(llvm::SetVector<FunctionId> Order) {
  size_t Solved = Order.size();
  Program.addCallers(Order);
  Exempt = Order;
  Work = 0;
  const auto AddThoseWith = [&](llvm::function_ref<bool(Linker::Link)> Is) {
    for (auto [Id, D] : llvm::enumerate(Program.definitions()))
      if (D.Body->IsMain || llvm::any_of(Program.linksOf(D), Is))
        Order.insert(Id);
  };
  AddThoseWith([&](Linker::Link L) {
    if (L.Kind != Op::Dispatch)
      return L.Kind == Op::Load &&
             holdingOf(L.To).Space != MemorySpace::Unknown;
    return llvm::any_of(Program.targetsOf(L.To), [&](const Linker::Target &T) {
      return T.Function != None && Exempt->contains(T.Function);
    });
  });
  Program.addCallers(Order);
  solveRoots(Order, std::exchange(Solved, Order.size()));

  llvm::DenseSet<Key> Asked = Dangling.inDoubt();
  for (const Candidate &C : Candidates)
    Asked.insert(C.Member);
  for (const Supposition &S : Suppositions)
    Asked.insert(S.Member);
  AddThoseWith([&](Linker::Link L) {
    return L.Kind == Op::Publish && Asked.contains(L.To) &&
           Program.seesAllWriters(L.To) &&
           (!Members.count(L.To) ||
            Members.at(L.To).Space != MemorySpace::Unknown);
  });
  solveRoots(Order, Solved);
}

/// Whether both may lead to one allocation: a wrapper makes one for each call.
static bool endAlike(const Path &One, const Path &Other) {
  return llvm::all_of(llvm::zip(llvm::reverse(One), llvm::reverse(Other)),
                      [](auto Steps) {
                        return std::get<0>(Steps).At.position() ==
                               std::get<1>(Steps).At.position();
                      });
}

/// Those about an allocation of which nothing is found yet.
static void addNew(std::vector<Violation> &Found, std::vector<Violation> More) {
  std::multimap<Location::Position, const Path *> ByEnd;
  for (const Violation &Known : Found)
    for (const Path *Way : {&Known.Origin, &Known.Cause})
      if (!Way->empty())
        ByEnd.emplace(Way->back().At.position(), Way);
  llvm::erase_if(More, [&](const Violation &New) {
    return llvm::any_of(
        llvm::make_range(ByEnd.equal_range(New.Origin.back().At.position())),
        [&](const auto &Known) { return endAlike(*Known.second, New.Origin); });
  });
  llvm::move(More, std::back_inserter(Found));
}

/// No wait helps where the host cannot use the memory, or the kernel cannot.
static void dropWaitsOnWrongSide(std::vector<Violation> &Found) {
  std::set<Location::Position> Wrong;
  for (const Violation &V : Found)
    if (V.Is == Problem::WrongSide)
      for (const Step &S : V.On == Side::Host
                               ? llvm::ArrayRef(V.Use).take_back()
                               : llvm::ArrayRef(V.Use))
        Wrong.insert(S.At.position());
  llvm::erase_if(Found, [&](const Violation &V) {
    return V.Origin.empty() &&
           llvm::is_contained({Problem::NotAwaited, Problem::StartNotAwaited,
                               Problem::InputInUse},
                              V.Is) &&
           (Wrong.count(V.Use.back().At.position()) ||
            Wrong.count(V.Cause.back().At.position()));
  });
}

std::vector<Violation> Solver::solve(WantsUnit IsWanted, unsigned Threads) {
  BoundCounts ByBuffers;
  auto OfBuffers =
      std::async(Threads > 1 ? std::launch::async : std::launch::deferred,
                 [&] { return judgeBuffers(Program, IsWanted, ByBuffers); });
  llvm::SetVector<FunctionId> Wanted;
  for (auto [Id, D] : llvm::enumerate(Program.definitions()))
    if (!IsWanted || IsWanted(*D.In))
      Wanted.insert(Id);
  solveSelfContained(Wanted, Threads);
  solveRoots(Wanted, 0);
  if (Wanted.size() < Program.definitions().size())
    solveRelated(std::move(Wanted));
  closeMembers();
  std::vector<Violation> Found = confirmHazards();
  dropUncalledCandidates();
  for (const Candidate &C : Candidates)
    if (std::optional<Violation> V = confirm(C))
      Found.push_back(std::move(*V));
  addNew(Found, OfBuffers.get());
  dropWaitsOnWrongSide(Found);
  Reached += ByBuffers;
  return Found;
}

std::unique_ptr<FunctionSummary> Solver::interpret(FunctionId Id, Side On,
                                                   const Bindings &With) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Reached.exceeds(Bound::IndirectDepth, Depth) ||
      (Exempt && !Exempt->contains(Id) &&
       Reached.exceeds(Bound::OtherFilesWork, Work)))
    return nullptr;
  return Interpreter(*this, Id, On, With).run();
}

const FunctionSummary *Solver::knownSummaryOf(FunctionId Id, Side On) const {
  return Shared->Entries[size_t(Id) * 2 + unsigned(On)].Summary.get();
}

const FunctionSummary *Solver::summaryOf(FunctionId Id, Side On) {
  // Not recursive: a chain of calls may be deeper than the stack.
  struct Visit {
    FunctionId Id;
    Side On;
    size_t NextFact = 0;
  };
  llvm::SmallVector<Visit> Stack;
  const auto Start = [&](FunctionId Callee, Side There) {
    if (Callee != None &&
        !std::exchange(entryOf(Callee, There).IsStarted, true))
      Stack.push_back({Callee, There});
  };
  Start(Id, On);
  while (!Stack.empty()) {
    const Visit Top = Stack.back();
    const Linker::Definition &D = Program.definitionOf(Top.Id, Top.On);
    if (Stack.back().NextFact++ == D.facts().size()) {
      entryOf(Top.Id, Top.On).Summary = interpret(Top.Id, Top.On, {});
      Stack.pop_back();
      continue;
    }
    const Fact &F = D.facts()[Top.NextFact];
    if ((F.Kind == Op::Call || F.Kind == Op::Launch) &&
        D.facts()[F.A].Kind == Op::Function)
      Start(Program.resolve(D.UnitIndex, D.facts()[F.A].N),
            F.Kind == Op::Launch ? Side::Device : Top.On);
  }
  return knownSummaryOf(Id, On);
}

const FunctionSummary *Solver::summaryOf(FunctionId Id, Side On,
                                         const Bindings &With) {
  std::vector<int64_t> Name = {Id, int64_t(On)};
  for (const auto &[Position, Code] : With)
    Name.insert(Name.end(), {Position, Code.N, int64_t(Code.Space)});
  Entry &Known = Specialised[Name];
  if (!std::exchange(Known.IsStarted, true))
    Known.Summary = interpret(Id, On, With);
  return Known.Summary.get();
}

void Solver::report(const Need &N, StepId Origin, FunctionId In) {
  Candidates.push_back({N, Origin, In});
}

void Solver::reportIfAlways(const Need &N, Key Member, FunctionId In) {
  Candidates.push_back({N, None, In, Member});
}

void Solver::reportUnlessPlaced(const Need &N, Key Class, FunctionId In) {
  Candidates.push_back({N, None, In, 0, Class});
}

void Solver::excuse(const Need &N) {
  Excused.insert(paths()[N.Path].back().At.position());
}

void Solver::publish(Key Member, Holding Held) {
  if (Held.Space == MemorySpace::Managed)
    EverManaged.try_emplace(Member, Held.Origin);
  Holding &Known = Members.try_emplace(Member, Held).first->second;
  if (Known.Space != Held.Space)
    Known.Space = MemorySpace::Unknown;
  if (Known.From != Held.From)
    Known.From = Allocator::Unknown;
  Known.IsOwn &= Held.IsOwn;
  Known.DependsOnBuild |= Held.DependsOnBuild;
}

/// What a function that was not solved for the host stores is not known.
void Solver::closeMembers() {
  for (auto [Id, D] : llvm::enumerate(Program.definitions()))
    if (!knownSummaryOf(Id, Side::Host))
      for (const Linker::Link &L : Program.linksOf(D))
        if (L.Kind == Op::Publish)
          publishUnknown(L.To);
}

/// A function that the program never calls may be for a build in which the
/// member holds other memory.
void Solver::dropUncalledCandidates() {
  const auto DependsOnBuild = [&](const Candidate &C) {
    return Members.lookup(C.Member).DependsOnBuild;
  };
  if (!Program.isWhole() || llvm::none_of(Candidates, DependsOnBuild))
    return;
  const llvm::SetVector<FunctionId> Called = Program.calledFromMain();
  llvm::erase_if(Candidates, [&](const Candidate &C) {
    return DependsOnBuild(C) && !Called.contains(C.In);
  });
}

std::optional<Violation> Solver::confirm(const Candidate &C) {
  const Need &N = C.Use;
  // Its mistake, if any, is that it lacks an annotation.
  if (N.On == Side::Host && entryOf(C.In, Side::Device).IsStarted)
    return std::nullopt;
  Violation V{N.On, N.IsCode, C.Member || C.Class, paths()[N.Path],
              paths()[C.Origin]};
  if (V.IsInferred &&
      (Excused.count(V.Use.back().At.position()) ||
       (N.On == Side::Device && C.Member && Program.registersMemory())))
    return std::nullopt;
  if (C.Class && Program.isPlaced(C.Class))
    return std::nullopt;
  if (C.Member) {
    const Holding Held = holdingOf(C.Member);
    if (Held.Space != ownSpaceOf(opposite(N.On)))
      return std::nullopt;
    V.Origin = paths()[Held.Origin];
  }
  for (const StepId Other : N.Others)
    V.Others.push_back(paths()[Other]);
  return V;
}

/// Of the inferred ones, only the first at a call that has no certain one.
std::vector<Violation> Solver::confirmHazards() {
  // The other free is for objects that never get memory for this member.
  llvm::erase_if(Suppositions, [&](const Supposition &S) {
    return S.Follows.Is == Problem::WrongFree &&
           Frees.count({S.Member, S.Supposed.From});
  });
  for (auto &[V, Member, Supposed] : Suppositions) {
    V.MayBeRightForOthers = !Program.seesAllWriters(Member);
    // That does not help an object which has allocated for itself.
    const bool FreesItsOwn = V.Is == Problem::WrongFree && Supposed.IsOwn &&
                             Members.lookup(Member).IsOwn;
    if (const Holding Held =
            FreesItsOwn ? Members.lookup(Member) : holdingOf(Member);
        Held.Space == Supposed.Space && Held.From == Supposed.From) {
      V.Origin = paths()[Held.Origin];
      Certain.push_back(std::move(V));
    } else if (V.Is == Problem::NotAwaited &&
               Supposed.Space == MemorySpace::Managed &&
               EverManaged.contains(Member)) {
      V.Origin = paths()[EverManaged.at(Member)];
      Certain.push_back(std::move(V));
    }
  }
  llvm::append_range(Certain, Dangling.judge(Program, paths()));
  llvm::append_range(
      Certain, Dangling.judgeUnset(Program, paths(), [&](Key Member) {
        return Program.seesAllWriters(Member) && !Members.contains(Member);
      }));
  llvm::stable_sort(Certain, [](const Violation &A, const Violation &B) {
    return A.IsInferred < B.IsInferred;
  });
  std::vector<Violation> Found;
  std::set<Location::Position> Calls;
  for (Violation &V : Certain) {
    const Location At = V.Use.back().At;
    if (Calls.insert((At.owner() ? At.owner() : At).position()).second ||
        !V.IsInferred)
      Found.push_back(std::move(V));
  }
  return Found;
}

} // namespace gpulambda::flow
