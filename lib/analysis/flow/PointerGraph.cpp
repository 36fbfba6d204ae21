#include "analysis/flow/PointerGraph.h"

namespace gpulambda::flow {

/// A function is cloned if it has no more facts, with those that it calls.
static constexpr size_t FactsCloned = 600;
static constexpr unsigned DepthCloned = 6;
/// A database may list many small programs.
static constexpr size_t WorkForEachMain = 100000;
/// The size of a function until it is known, which only a cycle gets to see.
static constexpr size_t Recursive = UINT32_MAX;

bool PointerGraph::addMains() {
  for (const FunctionId Id : Program.mains()) {
    addRoot(Id);
    Allowance += WorkForEachMain;
  }
  while (solve())
    if (!addHandedOutFunctions())
      return true;
  return false;
}

bool PointerGraph::addEntries(llvm::ArrayRef<FunctionId> Entries) {
  SeesAllUsers = false;
  for (const FunctionId Id : Entries)
    addRoot(Id);
  return solve();
}

/// False if there is no new one.
bool PointerGraph::addHandedOutFunctions() {
  const size_t Before = Clones.size();
  for (ObjectId Id = PointsTo::Outside + 1; Id < Makers.size(); ++Id) {
    const Clone &Giver = Clones[Makers[Id].In];
    const Fact &Made = factAt(Makers[Id]);
    if (Made.Kind != Op::Function || Giver.On != Side::Host ||
        !Solved.hasEscaped(Id))
      continue;
    if (const FunctionId Callback =
            Program.resolve(Giver.Source->UnitIndex, Made.N);
        Callback != None && !Called.contains(Callback) &&
        Program.definitions()[Callback].home() == Side::Host)
      addRoot(Callback, Giver.Root);
  }
  return Clones.size() != Before;
}

bool PointerGraph::addUnreached() {
  HasUnreached = true;
  // What they give a function must not mix with what main gives it.
  SharedClones.clear();
  llvm::SetVector<FunctionId> Roots;
  for (auto [Id, D] : llvm::enumerate(Program.definitions()))
    if (llvm::any_of(D.facts(),
                     [](const Fact &F) { return F.Kind == Op::Global; }))
      Roots.insert(Id);
  Program.addCallers(Roots);
  Roots.remove_if([&](FunctionId Id) {
    const Linker::Definition &D = Program.definitions()[Id];
    return D.In->Notes.IsDevicePass ||
           (Called.contains(Id) && !(isOpen() && D.Body->IsExported));
  });
  for (const FunctionId Id : Roots)
    addRoot(Id);
  // This is needed only to confirm a finding, which is worth as much again.
  Allowance += limitOf(Bound::PointsToWork);
  if (!solve())
    return false;
  exposeVariables();
  return solve();
}

/// Those that code without facts may name.
void PointerGraph::exposeVariables() {
  const bool AnyIsIncomplete = llvm::any_of(
      Program.units(), [](const Unit *U) { return U->Notes.IsIncomplete; });
  const bool IsOpen = AnyIsIncomplete || isOpen();
  for (auto [Index, U] : llvm::enumerate(Program.units()))
    for (auto [Id, Name] : llvm::enumerate(U->Symbols))
      if (const auto Known = Variables.find(Program.identityOf(Index, Id));
          Name.IsVariable && Known != Variables.end() &&
          (U->Notes.IsIncomplete || (Program.isShared(Index, Id) &&
                                     (IsOpen || Program.isInDoubt(Name.Usr)))))
        Solved.escape(Known->second);
}

bool PointerGraph::solve() {
  while (Translated < Clones.size() || !Solved.isSolved()) {
    if (const size_t Work = Solved.work() + FactsTranslated;
        Work > Allowance &&
        Reached.exceeds(Bound::PointsToWork, Work - Allowance))
      return false;
    if (Translated < Clones.size())
      translate(Translated++);
    else if (const auto Seen = Solved.step())
      callThrough(IndirectCalls[Seen->Tag], Seen->Seen);
  }
  return true;
}

void PointerGraph::addRoot(FunctionId Id, CloneId RunFor) {
  const Side On = Program.definitions()[Id].home();
  Clone &Root = Clones[cloneFor(Id, On, {})];
  if (RunFor != None)
    Root.Root = RunFor;
  for (const NodeId Parameter : Root.Parameters)
    Solved.flow(PointsTo::Anywhere, Parameter);
  Solved.escape(Root.Result);
}

size_t PointerGraph::clonedSizeOf(FunctionId Id, Side On, unsigned Depth) {
  const std::pair Name{Id, unsigned(On)};
  if (const auto [Known, IsNew] = Sizes.try_emplace(Name, Recursive);
      !IsNew || Depth > limitOf(Bound::IndirectDepth))
    return Known->second;
  const Linker::Definition &D = Program.definitionOf(Id, On);
  size_t Size = D.facts().size();
  for (const Fact &F : D.facts())
    if (F.Kind == Op::Function && Size <= FactsCloned)
      if (const FunctionId Callee = Program.resolve(D.UnitIndex, F.N);
          Callee != None)
        if (const size_t Part = clonedSizeOf(Callee, On, Depth + 1);
            Part <= FactsCloned || Part == Recursive)
          Size += Part;
  return Sizes[Name] = Size;
}

CloneId PointerGraph::cloneFor(FunctionId Id, Side On, Point Caller) {
  const bool IsShared = Caller.In == None ||
                        Clones[Caller.In].Depth == DepthCloned ||
                        clonedSizeOf(Id, On, 0) > FactsCloned;
  if (IsShared)
    if (const auto [Known, IsNew] =
            SharedClones.try_emplace({Id, unsigned(On)}, Clones.size());
        !IsNew) {
      if (!HasUnreached)
        Clones[Known->second].Callers.push_back(Caller);
      return Known->second;
    }
  Called.insert(Id);
  Clone Made{&Program.definitionOf(Id, On),
             On,
             Caller,
             IsShared ? 0 : Clones[Caller.In].Depth + 1,
             Caller.In == None ? CloneId(Clones.size())
                               : Clones[Caller.In].Root,
             {Caller}};
  for (const Fact &F : Made.Source->facts())
    if (F.Kind == Op::Parameter)
      Made.Parameters.push_back(Solved.addNode());
  Made.Result = Solved.addNode();
  Clones.push_back(std::move(Made));
  return Clones.size() - 1;
}

void PointerGraph::translate(CloneId Id) {
  Clone &Own = Clones[Id];
  const llvm::ArrayRef<Fact> Facts = Own.Source->facts();
  FactsTranslated += Facts.size();
  bool IsExposed = false;
  Own.Nodes.assign(Facts.size(), PointsTo::Nowhere);
  for (auto [At, F] : llvm::enumerate(Facts)) {
    Own.Nodes[At] = translate(Point{Id, Register(At)});
    // The address of a part is dropped only where that part holds no pointer.
    if (const bool IsPart = F.Kind == Op::Offset || F.Kind == Op::Index;
        F.Flags & Dropped)
      Solved.escape(Own.Nodes[At], IsPart, IsPart);
    IsExposed |= F.Kind == Op::Unseen && F.N == int64_t(UnseenReach::Any) &&
                 (Own.On == Side::Device || !(F.Flags & OnDevice));
  }
  if (IsExposed)
    for (const NodeId Value : Own.Nodes)
      Solved.escape(Value);
}

NodeId PointerGraph::translate(Point P) {
  const Fact &F = factAt(P);
  const auto Of = [&](Register R) { return nodeOf(P.In, R); };
  switch (F.Kind) {
  case Op::Unknown:
  case Op::Shared:
  case Op::Binary:
    return PointsTo::Anywhere;
  case Op::Parameter:
    return Clones[P.In].Parameters[F.N];
  case Op::Allocate:
    // A literal holds no pointer, and is no buffer.
    if (locate(P).role() == Role::Literal)
      return PointsTo::Anywhere;
    return addObject(P);
  case Op::Local:
  case Op::Function:
  case Op::Table:
    return addObject(P);
  case Op::Global:
    return addressOfVariable(P);
  case Op::Typed:
    return Of(F.A);
  case Op::Offset:
    return Solved.moved(Of(F.A), {0, F.N});
  case Op::Index:
    return Solved.moved(Of(F.A), anyElement(F.N, F.M));
  case Op::Select: {
    const NodeId Either = Solved.addNode();
    Solved.flow(Of(F.B), Either);
    Solved.flow(Of(F.C), Either);
    return Either;
  }

  case Op::Load:
    return F.Flags & Numbers ? PointsTo::Anywhere : Solved.load(Of(F.A));
  case Op::Call:
  case Op::Dispatch:
  case Op::Launch:
    return addCall(P);
  case Op::Store:
    if (!(F.Flags & Numbers))
      Solved.store(Of(F.A), Of(F.B));
    break;
  case Op::Copy:
    if (!(F.Flags & (Numbers | KeepsPointers)))
      Solved.copy(Of(F.A), Of(F.B), F.N);
    break;
  case Op::Escape:
    if (!(F.Flags & (Deferred | KeepsPointers)))
      Solved.escape(Of(F.A), F.N, F.Flags & ReadOnly);
    break;
  case Op::Register:
    Solved.escape(Of(F.A));
    break;
  case Op::Return:
    Solved.flow(Of(F.A), Clones[P.In].Result);
    break;
  default:
    break;
  }
  return PointsTo::Nowhere;
}

NodeId PointerGraph::addObject(Point P) {
  const NodeId Address = Solved.addNode();
  Solved.addObject(Address);
  Makers.push_back(P);
  return Address;
}

NodeId PointerGraph::addressOfVariable(Point P) {
  const int64_t Name =
      Program.identityOf(Clones[P.In].Source->UnitIndex, factAt(P).N);
  if (const auto Known = Variables.find(Name); Known != Variables.end()) {
    if (Clones[P.In].Source->isInitialiser() &&
        factAt(P).N == Clones[P.In].Source->Body->Symbol)
      Makers[Solved.objectsOf(Known->second).front()] = P;
    return Known->second;
  }
  const NodeId Address = Variables[Name] = addObject(P);
  if (const FunctionId Id = Program.initialiserOf(Name);
      Id == None || !SeesAllUsers)
    Solved.escape(Address);
  else
    addRoot(Id);
  return Address;
}

NodeId PointerGraph::addCall(Point P) {
  const NodeId Result = Solved.addNode();
  Solved.watch(nodeOf(P.In, factAt(P).A), IndirectCalls.size());
  IndirectCalls.push_back(P);
  return Result;
}

void PointerGraph::callThrough(Point P, ObjectId Code) {
  const Fact &Call = factAt(P);
  if (Code == PointsTo::Outside)
    return callUnseen(P);
  const Fact &Made = factAt(Makers[Code]);
  const uint32_t UnitIndex = Clones[Makers[Code].In].Source->UnitIndex;
  if (Call.Kind != Op::Dispatch)
    return bind(P, Made.Kind == Op::Function
                       ? Program.resolve(UnitIndex, Made.N)
                       : None);
  if (Made.Kind != Op::Table)
    return callUnseen(P);
  // A table without the method is that of a base while it is constructed.
  for (const Linker::Target &Target : Program.targetsOf(Call.M))
    if (Target.Table == Linker::tableOf(UnitIndex, Made.N))
      return bind(P, Target.Function, Target.Adjustment);
}

void PointerGraph::bind(Point P, FunctionId Callee, int64_t Adjustment) {
  const Fact &Call = factAt(P);
  if (Callee == None || !Bindings.insert({P.In, P.At, Callee}).second)
    return Callee == None ? callUnseen(P) : void();
  // Without a launch the host gets a stub, which runs nothing.
  if (Program.definitions()[Callee].Body->IsKernel && Call.Kind != Op::Launch)
    return;
  const Side On = Call.Kind == Op::Launch ? Side::Device : Clones[P.In].On;
  const Clone &Target = Clones[cloneFor(Callee, On, P)];
  if (Call.Flags & PackedArguments)
    return bindPacked(P, Target);
  for (auto [Index, Given] : llvm::enumerate(argumentsAt(P))) {
    const NodeId Value =
        Solved.moved(nodeOf(P.In, Given.Value), {0, Index ? 0 : Adjustment});
    if (Index < Target.Parameters.size())
      Solved.flow(Value, Target.Parameters[Index]);
    else
      Solved.escape(Value);
  }
  Solved.flow(Target.Result, nodeOf(P.In, P.At));
}

void PointerGraph::bindPacked(Point P, const Clone &Kernel) {
  const NodeId Array = nodeOf(P.In, argumentsAt(P).front().Value);
  for (const Fact &F : Kernel.Source->facts())
    if (F.Kind == Op::Parameter) {
      const NodeId Address =
          Solved.load(Solved.moved(Array, {0, F.N * int64_t(sizeof(void *))}));
      Solved.flow(F.M ? Solved.load(Address) : Address, Kernel.Parameters[F.N]);
    }
}

void PointerGraph::callUnseen(Point P) {
  if (!Bindings.insert({P.In, P.At, None}).second)
    return;
  CallsUnseenCode = true;
  for (const Argument &Given : argumentsAt(P))
    Solved.escape(nodeOf(P.In, Given.Value), Given.Extent, Given.IsReadOnly);
  Solved.flow(PointsTo::Anywhere, nodeOf(P.In, P.At));
}

} // namespace gpulambda::flow
