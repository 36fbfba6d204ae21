#include "analysis/flow/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gpulambda::flow {

/// Loops within this many others run once, with their variables forgotten.
static constexpr unsigned LoopsRunTwice = 2;

Interpreter::Interpreter(Solver &Whole, FunctionId Id, Side On,
                         const Bindings &Given)
    : Whole(Whole), Source(Whole.program().definitionOf(Id, On)),
      Facts(Source.facts()), Blocks(Source.Body->Blocks.in(Source.In->Blocks)),
      Id(Id), On(On), Given(Given),
      T(Facts.size(), Whole.program().createdStreams()),
      Used(Whole, Id, T, Contents), Registers(Facts.size(), Undefined),
      Waiting(Blocks.size(), False) {}

void Interpreter::runBody(bool IsProgram) {
  // These stand where they are first used, and hold on every path.
  for (auto [Index, F] : llvm::enumerate(Facts))
    if (F.Kind == Op::Parameter && IsProgram)
      Registers[Index] = T.fresh({TermKind::Input});
    else if (F.Kind == Op::Local || F.Kind == Op::Parameter)
      Registers[Index] = makeAddress(F);
  Waiting.front() = Here;
  runBlocks(0, Blocks.size(), 0);
  if (Source.Body->IsMain)
    trackerAt({}, Here).endProgram();
  Tracked.hazards().finish();
}

std::unique_ptr<FunctionSummary> Interpreter::run() {
  runBody(/*IsProgram=*/false);
  const TermId Returns = Here;
  Tracked.compareCounts();
  publishFates(Returns);
  std::vector<Need> Needs = Used.judge(/*IsOutermost=*/false);
  FunctionSummary Summary =
      SummaryWriter(T, Returns)
          .write(Result, Contents, Tracked.states(), std::move(Needs),
                 Tracked.hazards().takeOpen());
  Summary.Lost = std::move(Lost);
  Summary.CallsParameter = CallsParameter;
  countBounds();
  return T.isExhausted()
             ? nullptr
             : std::make_unique<FunctionSummary>(std::move(Summary));
}

/// Each counts once for a function.
void Interpreter::countBounds() {
  Whole.spend(T.work());
  if (T.isExhausted())
    T.reached().count(Bound::FunctionWork);
  for (auto [Total, Own] :
       llvm::zip(Whole.reached().Counts, T.reached().Counts))
    Total += Own != 0;
}

void Interpreter::runBlocks(uint32_t First, uint32_t End, unsigned LoopDepth) {
  for (uint32_t Index = First; Index < End && !T.isExhausted();) {
    if (Blocks[Index].LoopEnd == None) {
      runBlock(Index++);
      continue;
    }
    runLoop(Index, LoopDepth);
    Index = Blocks[Index].LoopEnd;
  }
}

/// The first round is exact. The second stands for all later ones, since what
/// a loop counts is unknown once it has changed.
void Interpreter::runLoop(uint32_t Head, unsigned LoopDepth) {
  const Block &Loop = Blocks[Head];
  const bool RunsTwice = LoopDepth < LoopsRunTwice;
  if (!RunsTwice && skipsLoop(Head))
    return;
  if (!RunsTwice)
    forgetLoopVariables(Head);
  const llvm::SaveAndRestore Outer(Repeats);
  TermId GoesAgain = True;
  const TermId FirstWithin = T.size();
  const llvm::SaveAndRestore Outermost(Tracked.hazards().FirstOfLoop);
  if (!LoopDepth)
    Tracked.hazards().FirstOfLoop = FirstWithin;

  for (unsigned Round = 0; Round < (RunsTwice ? 2 : 1); ++Round) {
    const llvm::SaveAndRestore Later(Tracked.hazards().FirstOfLaterRound);
    if (Round || !RunsTwice)
      Tracked.hazards().FirstOfLaterRound = T.size();
    Repeats = T.both(Repeats, GoesAgain);
    runBlock(Head);
    if (!Round && RunsTwice && Head + 1 < Loop.LoopEnd)
      GoesAgain = hasSecondRound(Head);
    const bool MayLeave =
        llvm::any_of(Loop.Edges.in(Source.In->Edges),
                     [&](const Edge &E) { return E.Target >= Loop.LoopEnd; });
    const TermId GoesIn =
        MayLeave && Head + 1 < Loop.LoopEnd && Waiting[Head + 1] != False
            ? T.given(Waiting[Head + 1], Here)
            : True;
    const bool IsUnknown =
        !Round && T[GoesIn].Ingredients & (HasUnknown | HasInput);
    if (IsUnknown && !LoopDepth)
      Tracked.hazards().noteLoop(GoesIn);
    const llvm::SaveAndRestore All(Entered, T.both(Entered, GoesIn));
    const llvm::SaveAndRestore First(
        EnteredFirst, IsUnknown ? T.both(EnteredFirst, GoesIn) : EnteredFirst);
    runBlocks(Head + 1, Loop.LoopEnd, LoopDepth + 1);
    Tracked.hazards().mayEndLoop(FirstWithin);
  }
  const TermId GoesOn = std::exchange(Waiting[Head], False);
  if (Loop.LoopExit != None)
    Waiting[Loop.LoopExit] = T.either(Waiting[Loop.LoopExit], GoesOn);
}

/// Runs the loop's first test, if that certainly fails, as "j < i" does while
/// both are at their start.
bool Interpreter::skipsLoop(uint32_t Head) {
  if (llvm::any_of(Blocks[Head].Facts.in(Facts), [](const Fact &F) {
        return F.Kind >= Op::Store && F.Kind != Op::Use;
      }))
    return false;
  std::vector<TermId> Before = Waiting;
  runBlock(Head);
  const bool Skips = llvm::all_of(
      llvm::ArrayRef(Waiting).slice(Head, Blocks[Head].LoopEnd - Head),
      [](TermId Paths) { return Paths == False; });
  if (!Skips)
    Waiting = std::move(Before);
  return Skips;
}

/// After the first test of "i < n", whether it can hold once they are nearer.
TermId Interpreter::hasSecondRound(uint32_t Head) {
  const Span Own = Blocks[Head].Facts;
  for (Register R = Own.First + Own.Count;
       Waiting[Head + 1] != False && R-- > Own.First;)
    if (const Fact &Test = Facts[R];
        Test.Kind == Op::Binary &&
        static_cast<Operator>(Test.N) == Operator::Less)
      return T.kindOf(Registers[Test.A]) == TermKind::Constant &&
                     !(T[Registers[Test.B]].Ingredients & HasUnknown) &&
                     T.implies(Waiting[Head + 1], Registers[R])
                 ? T.binary(Operator::Less,
                            T.binary(Operator::Add, Registers[Test.A], True),
                            Registers[Test.B])
                 : True;
  return True;
}

void Interpreter::forgetLoopVariables(uint32_t Head) {
  if (Waiting[Head] == False)
    return;
  for (const Block &B : Blocks.slice(Head, Blocks[Head].LoopEnd - Head))
    for (const Fact &F : B.Facts.in(Facts))
      if (F.Kind == Op::Store && Facts[F.A].Kind == Op::Local &&
          Facts[F.B].Kind != Op::Index && Facts[F.B].Kind != Op::Offset)
        Contents.store(Registers[F.A], F.N, T.fresh(), Waiting[Head],
                       F.Flags & Numbers);
}

void Interpreter::runBlock(uint32_t Index) {
  const Block &B = Blocks[Index];
  Here = T.shortened(std::exchange(Waiting[Index], False));
  uint32_t Done = 0;
  for (; Done < B.Facts.Count && Here != False; ++Done) {
    Current = B.Facts.First + Done;
    T.spend(1);
    nameElements(Facts[Current]);
    Registers[Current] = evaluate(Facts[Current]);
  }
  for (const Fact &Dead : B.Facts.in(Facts).drop_front(Done))
    if (Dead.Kind == Op::Publish)
      Whole.dangling().setInDeadCode(Dead.M);
  if (Here != False)
    branch(B);
}

void Interpreter::branch(const Block &From) {
  const auto OnlyAborts = [&](const Block &B) {
    return B.Aborts &&
           llvm::none_of(B.Facts.in(Facts), std::mem_fn(&Fact::isCall));
  };
  const llvm::ArrayRef<Edge> Edges = From.Edges.in(Source.In->Edges);
  const bool IsErrorCheck =
      Edges.size() == 2 && OnlyAborts(Blocks[Edges[0].Target]) !=
                               OnlyAborts(Blocks[Edges[1].Target]);
  TermId Untaken = True;
  for (const Edge &E : Edges) {
    const TermId Holds = E.Condition == None
                             ? True
                             : T.given(T.truth(Registers[E.Condition]), Here);
    TermId Taken = T.both(Untaken, Holds);
    Untaken = T.both(Untaken, T.negate(Holds));
    // That an error did not occur, or a size is right, tells nothing, and would
    // lengthen every condition from here on.
    if (IsErrorCheck && Taken != True)
      Taken = OnlyAborts(Blocks[E.Target])
                  ? False
                  : T.forSome(Taken, HasUnknown | HasMeasure);
    Waiting[E.Target] = T.either(Waiting[E.Target], T.both(Here, Taken));
  }
}

bool Interpreter::isUncertain(const Fact &F) const {
  return F.Flags & (On == Side::Host ? UncertainOnHost : UncertainOnDevice);
}

TermId Interpreter::evaluate(const Fact &F) {
  switch (F.Kind) {
  case Op::Constant:
    return T.constant(F.N);
  case Op::Undefined:
    return Undefined;
  case Op::Unknown:
    if (llvm::any_of(std::array{F.A, F.B, F.C}, [&](Register Source) {
          return Source != None && T[Registers[Source]].Ingredients & HasThread;
        }))
      return T.thread();
    return F.A == None ? T.fresh() : T.above(Registers[F.A]);
  case Op::Input:
    return T.fresh({TermKind::Input});
  case Op::Thread:
    return T.thread();
  case Op::Setting:
    return T.make({TermKind::Setting, {}, 0, 0, 0, F.N});
  case Op::Shared:
    return T.make({TermKind::Shared, {}, 0, 0, 0, F.N});
  case Op::Bytes:
    return T.bytes(Registers[F.A], F.N);
  case Op::Size:
    return Tracked.states().get(operand(F.A), Aspect::Size, Here);
  case Op::Parameter:
  case Op::Local:
    return Registers[Current];
  case Op::Global:
  case Op::Function:
  case Op::Table:
  case Op::Allocate:
    return makeAddress(F);
  case Op::Typed:
    if (F.Space == MemorySpace::Shadow && On == Side::Device)
      return Registers[F.A];
    return T.typed(Registers[F.A], F.Space, Whole.paths().only(locate(F.Site)));
  case Op::Offset:
    return T.moved(Registers[F.A], {Undefined, F.N});
  case Op::Index:
    return element(F);
  case Op::Binary:
    return T.binary(static_cast<Operator>(F.N), Registers[F.A], Registers[F.B]);
  case Op::Select:
    return T.bounded(T.choose(T.given(T.truth(Registers[F.A]), Here),
                              Registers[F.B], Registers[F.C]));
  case Op::Load:
    return Elements.lookUp(
        Current, Contents.load(Registers[F.A], F.N, Here,
                               {F.M, Whole.paths().only(locate(F.Site)),
                                F.Flags & Numbers ? Undefined : indexIn(F.A)}));
  case Op::Call:
  case Op::Dispatch:
  case Op::Launch:
    return call(F);
  default:
    perform(F);
    return Undefined;
  }
}

TermId Interpreter::makeAddress(const Fact &F) {
  const Linker &Program = Whole.program();
  Term Made{TermKind::Object, F.Space};
  Made.N = F.N;
  Made.Origin = Whole.paths().only(locate(F.Site));
  switch (F.Kind) {
  case Op::Parameter:
    for (const auto &[Position, Code] : Given)
      if (Position == F.N)
        return T.make(Code);
    Made.Kind = TermKind::Parameter;
    return T.make(Made);
  case Op::Local:
    Made.A = F.N;
    Made.B = 1;
    if (On == Side::Host && !(F.Flags & OnDevice))
      Made.Space = MemorySpace::Host;
    return T.fresh(Made);
  case Op::Global:
    // That device code names a variable of the host is seen in the AST.
    if (On == Side::Device && F.Space == MemorySpace::Host)
      return T.fresh();
    Made.Kind = TermKind::Global;
    Made.B = Source.In->Symbols[F.N].Usr != 0;
    Made.N = Program.identityOf(Source.UnitIndex, F.N);
    return T.make(Made);
  case Op::Function:
  case Op::Table: {
    Made.Kind = TermKind::Code;
    Made.Space = ownSpaceOf(On);
    Made.B = F.Kind == Op::Table;
    const FunctionId Callee =
        Made.B ? None : Program.resolve(Source.UnitIndex, F.N);
    Made.N = Made.B ? Linker::tableOf(Source.UnitIndex, F.N)
             : Callee != None
                 ? Callee
                 : Program.identityOf(Source.UnitIndex, F.N) | INT64_MIN;
    return T.make(Made);
  }
  default:
    // In device code new and malloc have a heap of their own. A host compiler's
    // files take a caller of that code for the host's.
    if ((On == Side::Device || !Source.Body->RunsOnHost) &&
        locate(F.Site).role() != Role::View)
      Made.Space = MemorySpace::Unknown;
    Made.C = On == Side::Host ? F.N : 0;
    const TermId Memory = T.fresh(Made);
    if (On == Side::Host)
      Contents.makePrivate(Memory);
    if (F.Flags & Raw)
      Contents.makeRaw(Memory);
    trackerAt(F, Here).allocate(Memory, operand(F.A), operand(F.B), F.Flags,
                                locate(F.Site));
    return Memory;
  }
}

TermId Interpreter::element(const Fact &F) {
  const TermId Index =
      F.B == None || F.Flags & Numbers ? Undefined : T.plain(Registers[F.B]);
  if (T.kindOf(Index) == TermKind::Constant && llvm::isInt<32>(T[Index].N))
    return T.moved(Registers[F.A], {Undefined, T[Index].N * F.N});
  // What the first round of a loop has put into the first element stays there.
  if (T.isPositive(Index) && F.M != 1)
    return T.moved(Registers[F.A], Place{Undefined, F.N}.moved(
                                       anyElement(F.N, F.M ? F.M - 1 : 0)));
  return T.moved(Registers[F.A], anyElement(F.N, F.M));
}

/// The value of the variable in "a[i]", which tells that element from others.
TermId Interpreter::indexIn(Register Address) {
  while (Facts[Address].Kind == Op::Offset)
    Address = Facts[Address].A;
  const Fact &F = Facts[Address];
  if (F.Kind != Op::Index || F.B == None || Facts[F.B].Kind != Op::Load ||
      Facts[Facts[F.B].A].Kind != Op::Local || T[Registers[F.B]].IsAnyElement ||
      llvm::any_of(T.leavesOf(Registers[F.A]),
                   [&](TermId Array) { return T.placeOf(Array).Stride; }))
    return Undefined;
  return T.given(Registers[F.B], Here);
}

void Interpreter::perform(const Fact &F) {
  const TermId Operand = F.A == None ? Undefined : Registers[F.A];
  switch (F.Kind) {
  case Op::Store:
    if (On == Side::Host && Facts[F.A].Kind == Op::Local &&
        !(F.Flags & Numbers) && Whole.program().sharesMemory())
      KeptStarts[Operand] = {operand(F.B), exactly(F.B), Here};
    return Contents.store(
        Operand, F.N, isUncertain(F) ? T.fresh() : Registers[F.B], Here,
        F.Flags & Numbers, F.Flags & Numbers ? Undefined : indexIn(F.A));
  case Op::Copy:
    return copy(F);
  case Op::Escape:
    return Contents.escape({Operand, static_cast<uint32_t>(F.N), Here},
                           F.Flags & ReadOnly);
  case Op::Use:
    if (!(F.Flags & OnEitherSide))
      use(F, /*IsCode=*/false);
    return track(F);
  case Op::Register:
    return Contents.setRegistered(Operand, F.N, Here);
  case Op::Publish:
    return On == Side::Host ? publish(F) : void();
  case Op::Return:
    Result =
        T.bounded(T.choose(Here, isUncertain(F) ? T.fresh() : Operand, Result));
    return;
  default:
    return track(F);
  }
}

void Interpreter::copy(const Fact &F) {
  int64_t Size = F.N;
  if (const Term Count = T[F.C == None ? Undefined : T.plain(Registers[F.C])];
      Count.Kind == TermKind::Constant && llvm::isUInt<31>(Count.N)) {
    if (!Count.N)
      return;
    Size = Size ? std::min(Size, Count.N) : Count.N;
  }
  for (Write Part :
       Contents.read(isUncertain(F) ? T.fresh() : Registers[F.B], Size, Here)) {
    Part.IsNumbers |= (F.Flags & Numbers) != 0;
    Contents.write(Registers[F.A], Part);
  }
}

Location Interpreter::viaOf(const Term &Pointer) {
  const bool IsLoaded =
      Pointer.Kind == TermKind::Cell || Pointer.Kind == TermKind::Parameter;
  return IsLoaded ? Whole.paths().startOf(Pointer.Origin) : Location();
}

void Interpreter::use(const Fact &F, bool IsCode) {
  Need N{Registers[F.A], Here};
  N.HasCrossed = On == Side::Host && (F.Flags & OnDevice);
  N.On = N.HasCrossed ? Side::Device : On;
  N.IsCode = IsCode;
  if (isUncertain(F) || F.Site == None || !Used.matters(N.Pointer, N.On))
    return;
  Step End{locate(F.Site)};
  if (!N.HasCrossed)
    End.Via = viaOf(T[T.objectOf(N.Pointer)]);
  if (End.At.role() == Role::Range)
    N.Gate = Whole.paths().only(End.At.owner());
  End.Crosses = N.HasCrossed;
  N.Path = Whole.paths().add(End);
  Used.add(std::move(N), Current, /*IsInCallee=*/false);
}

void Interpreter::publish(const Fact &F) {
  const TermId Value = Contents.reload(operand(F.A), Here, {F.M, None});
  // What got its address, and has not written it, may do so later.
  if (F.A == None || (F.B != None && Value == operand(F.B)))
    return Whole.publishUnknown(F.M);
  for (const TermId Leaf : T.leavesOf(Value)) {
    const Term Base = T[T.placeOf(Leaf).Base];
    // What unseen code has written is a cell of an unknown object.
    const bool IsAnothers = Base.Kind == TermKind::Cell &&
                            static_cast<Key>(Base.N) == F.M &&
                            T.kindOf(T.objectOf(Base.A)) != TermKind::Unknown;
    if (Leaf == Undefined || Leaf == False || IsAnothers)
      continue;
    Whole.publish(F.M,
                  {Base.Space, allocatorOf(Base), Base.Origin,
                   Source.Body->IsMethod && T.isInFirstParameter(operand(F.A)),
                   F.N != 0});
    Published.push_back(
        {F.M, operand(F.A), Leaf,
         T.both(Here, T.where(Value, [&](TermId L) { return L == Leaf; }))});
  }
}

/// Whether each member that the function has set is left with freed memory.
void Interpreter::publishFates(TermId Returns) {
  for (const auto &[Member, Address, Value, Guard] : Published) {
    const TermId Path = T.both(Guard, Returns);
    const Term Memory = T[T.placeOf(Value).Base];
    const TermId Life = Tracked.states().get(Value, Aspect::Life, Path);
    const bool Dangles =
        T.kindOf(Life) == TermKind::Mark &&
        T[Life].B != uint32_t(Problem::CopyAfterFree) && !T.isExhausted() &&
        Memory.Space != MemorySpace::Unknown &&
        Contents.load(Address, sizeof(void *), Path, {}) == Value;
    if (!Dangles && Memory.Space == MemorySpace::Host)
      Whole.dangling().leaveOnHost(Member);
    else
      Whole.dangling().leave(Member, Id, Memory.Origin,
                             Dangles ? T[Life].Origin : None);
  }
}

} // namespace gpulambda::flow
