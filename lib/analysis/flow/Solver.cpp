#include "analysis/flow/Solver.h"
#include "analysis/flow/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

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

std::vector<Violation>
Solver::solve(llvm::function_ref<bool(const Unit &)> IsWanted) {
  llvm::SetVector<FunctionId> Order;
  for (auto [Id, D] : llvm::enumerate(Program.definitions()))
    if (!IsWanted || IsWanted(*D.In)) {
      Order.insert(Id);
      solveRoot(Id);
    }
  const size_t Wanted = Order.size();
  Program.addCallers(Order);
  Exempt = Order;
  Work = 0;
  for (FunctionId Id = 0; Id < Program.definitions().size(); ++Id)
    Order.insert(Id);
  for (const FunctionId Id : llvm::drop_begin(Order, Wanted))
    solveRoot(Id);
  closeMembers();
  std::vector<Violation> Found = confirmHazards();
  for (const Candidate &C : Candidates)
    if (std::optional<Violation> V = confirm(C))
      Found.push_back(std::move(*V));
  return Found;
}

std::optional<FunctionSummary> Solver::interpret(FunctionId Id, Side On,
                                                 const Bindings &With) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Reached.exceeds(Bound::IndirectDepth, Depth) ||
      (Exempt && !Exempt->contains(Id) &&
       Reached.exceeds(Bound::OtherFilesWork, Work)))
    return std::nullopt;
  return Interpreter(*this, Id, On, With).run();
}

const FunctionSummary *Solver::knownSummaryOf(FunctionId Id, Side On) const {
  const auto &Summary = Entries[size_t(Id) * 2 + unsigned(On)].Summary;
  return Summary ? &*Summary : nullptr;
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
  return Known.Summary ? &*Known.Summary : nullptr;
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
  Excused.insert(Ways[N.Path].back().At.position());
}

void Solver::publish(Key Member, Holding Held) {
  Holding &Known = Members.try_emplace(Member, Held).first->second;
  if (Known.Space != Held.Space)
    Known.Space = MemorySpace::Unknown;
  if (Known.From != Held.From)
    Known.From = Allocator::Unknown;
}

/// What a function that was not solved for the host stores is not known.
void Solver::closeMembers() {
  for (auto [Id, D] : llvm::enumerate(Program.definitions()))
    if (!knownSummaryOf(Id, Side::Host))
      for (const Fact &F : D.facts())
        if (F.Kind == Op::Publish)
          publish(F.M, {});
}

std::optional<Violation> Solver::confirm(const Candidate &C) {
  const Need &N = C.Use;
  // Its mistake, if any, is that it lacks an annotation.
  if (N.On == Side::Host && entryOf(C.In, Side::Device).IsStarted)
    return std::nullopt;
  Violation V{N.On, N.IsCode, C.Member || C.Class, Ways[N.Path],
              Ways[C.Origin]};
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
    V.Origin = Ways[Held.Origin];
  }
  for (const StepId Other : N.Others)
    V.Others.push_back(Ways[Other]);
  return V;
}

/// Of the inferred ones, only the first at a call that has no certain one.
std::vector<Violation> Solver::confirmHazards() {
  for (auto &[V, Member, Supposed] : Suppositions)
    if (const Holding Held = holdingOf(Member);
        Held.Space == Supposed.Space && Held.From == Supposed.From) {
      V.Origin = Ways[Held.Origin];
      Certain.push_back(std::move(V));
    }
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
