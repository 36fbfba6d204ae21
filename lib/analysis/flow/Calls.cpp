// The interpreter's calls: who is called, and what the callee's summary means
// here.
#include "analysis/flow/Interpreter.h"

namespace gpulambda::flow {

TermId Interpreter::call(const Fact &F) {
  CallSite Site{F,
                Span{F.B, F.C}.in(Source.In->Arguments),
                {},
                F.Kind == Op::Launch ? Side::Device : On,
                Here};
  bool ChecksSuccess = false;
  for (const Argument &A : Site.Written) {
    Site.Arguments.push_back(T.given(Registers[A.Value], Here));
    ChecksSuccess |= A.IsStatus && Site.Arguments.back() == False;
  }
  if (F.Kind != Op::Launch && !ChecksSuccess)
    Tracked.hazards().mayEndBranch(Here);
  for (const TermId Given : Site.Arguments)
    Contents.share(Given);
  if (On == Side::Device && F.Kind != Op::Launch &&
      Facts[F.A].Kind != Op::Function)
    use(F, /*IsCode=*/true);
  if (F.Kind == Op::Dispatch)
    return dispatch(Site);

  const TermId Callee = T.given(Registers[F.A], Here);
  TermId Value = Undefined;
  for (const TermId Leaf : T.leavesOf(Callee)) {
    const Term Code = T[Leaf];
    if (Leaf == False)
      continue;
    const TermId IsThis = T.where(Callee, [&](TermId L) { return L == Leaf; });
    Site.Guard = T.both(Here, IsThis);
    Site.IsGuess = Leaf != Callee;
    const bool IsKnown = Code.Kind == TermKind::Code && !Code.B && Code.N >= 0;
    if (Configured && !Site.IsGuess)
      trackerAt(F, Site.Guard)
          .configure(
              *Configured,
              IsKnown ? Whole.program().definitions()[Code.N].Body->MaxThreads
                      : 0);
    CallsParameter |= Code.Kind == TermKind::Parameter;
    Value = T.choose(IsThis,
                     IsKnown ? callFunction(Code.N, Site)
                             : callUnseen(Site, Site.There == Side::Host),
                     Value);
  }
  Configured.reset();
  return isUncertain(F) ? T.fresh() : Value;
}

TermId Interpreter::dispatch(const CallSite &Site) {
  const TermId Table = T.given(Registers[Site.At.A], Here);
  const auto Leaves = T.leavesOf(Table);
  llvm::ArrayRef<Linker::Target> Targets = Whole.program().targetsOf(Site.At.M);
  // In a whole program, an object is of one of the classes that it makes. A
  // std::function may hold a library's callable.
  const bool AreAll = Whole.program().isWhole() && !picksCallable(Site) &&
                      llvm::all_of(Targets, [](const Linker::Target &Known) {
                        return Known.Function != None;
                      });
  const auto IsOpen = [&](TermId Leaf) {
    return T[Leaf].Ingredients == HasSymbol || (AreAll && T[Leaf].Ingredients);
  };
  const bool MayBeAny =
      llvm::any_of(Leaves, IsOpen) &&
      !T.reached().exceeds(Bound::CallTargets, Targets.size());
  TermId Value = Undefined, Unmatched = True;
  for (const Linker::Target &Target : Targets) {
    Term Code{TermKind::Code, MemorySpace::Unknown, 0, 1, 0, Target.Table};
    TermId Matches = T.map(Table, [&](TermId Leaf) {
      const bool IsTold =
          T.kindOf(Leaf) == TermKind::Code || (MayBeAny && IsOpen(Leaf));
      return IsTold ? T.binary(Operator::Equal, Leaf, T.make(Code)) : False;
    });
    if (AreAll && MayBeAny && &Target == &Targets.back())
      Matches = T.either(Matches, T.both(Unmatched, T.where(Table, IsOpen)));
    if (T.both(Unmatched, Matches) == False || Target.Function == None)
      continue;
    Unmatched = T.both(Unmatched, T.negate(Matches));
    CallSite Chosen = Site;
    // Tables differ, so the guard need not grow with the targets before it.
    Chosen.Guard = T.both(Here, Matches);
    Chosen.IsGuess = Matches != True;
    TermId &Object = Chosen.Arguments[Site.At.N];
    Object = T.moved(Object, {Undefined, Target.Adjustment});
    Value = T.choose(Matches, callFunction(Target.Function, Chosen), Value);
  }
  if (Unmatched == False)
    return Value;
  CallSite Other = Site;
  Other.Guard = T.both(Here, Unmatched);
  return T.bounded(
      T.choose(Unmatched, callUnseen(Other, On == Side::Host), Value));
}

TermId Interpreter::callUnseen(const CallSite &Site, bool MayWriteGlobals) {
  for (auto [Written, Value] : llvm::zip(Site.Written, Site.Arguments))
    if (Written.IsAddress)
      Contents.escape({Value, Written.Extent, Site.Guard}, Written.IsReadOnly);
  if (MayWriteGlobals)
    Contents.forgetGlobals(Site.Guard);
  Tracker &Now = trackerAt(Site.At, Site.Guard);
  // A kernel of another file is taken to use what it is given.
  if (Site.At.Kind == Op::Launch && !Site.IsGuess)
    for (auto [Written, Value] : llvm::zip(Site.Written, Site.Arguments))
      if (Written.IsPointer)
        Now.access(Value, OnEitherSide, locate(Written.Site));
  Now.runUnseenCode();
  if (Site.There == Side::Host)
    Tracked.wait(False);
  return T.fresh();
}

void Interpreter::unpackArguments(FunctionId Kernel, CallSite &Site) {
  const TermId Array = Site.Arguments.front();
  Site.Arguments.clear();
  for (const Fact &F : Whole.program().definitions()[Kernel].facts()) {
    if (F.Kind != Op::Parameter)
      continue;
    const TermId Address = Contents.load(
        T.moved(Array, {Undefined, F.N * int64_t(sizeof(void *))}),
        sizeof(void *), Site.Guard, {});
    Site.Arguments.resize(std::max<size_t>(Site.Arguments.size(), F.N + 1));
    Site.Arguments[F.N] =
        F.M ? Contents.load(Address, F.M, Site.Guard, {}) : Address;
  }
}

const FunctionSummary *Interpreter::summaryFor(FunctionId Callee,
                                               const CallSite &Site) {
  const FunctionSummary *General = Whole.summaryOf(Callee, Site.There);
  if (!General || !General->CallsParameter)
    return General;
  Bindings Functions;
  for (auto [Position, Value] : llvm::enumerate(Site.Arguments)) {
    CallsParameter |= T.kindOf(Value) == TermKind::Parameter;
    if (T.kindOf(Value) == TermKind::Code)
      Functions.emplace_back(Position, T[Value]);
  }
  return Functions.empty() ? General
                           : Whole.summaryOf(Callee, Site.There, Functions);
}

TermId Interpreter::callFunction(FunctionId Callee, CallSite Site) {
  // Without a launch the host gets a stub, which runs nothing.
  if (Whole.program().definitions()[Callee].Body->IsKernel &&
      Site.At.Kind != Op::Launch)
    return Undefined;
  const CallSite AsWritten = Site;
  if (Site.At.Flags & PackedArguments)
    unpackArguments(Callee, Site);
  const FunctionSummary *Summary = summaryFor(Callee, Site);
  return Summary ? apply(*Summary, Site)
                 : callUnseen(AsWritten, Site.There == Side::Host);
}

static TermId objectIn(const FunctionSummary &S, TermId Id) {
  while (S.Terms[Id].Kind == TermKind::Address ||
         S.Terms[Id].Kind == TermKind::Typed)
    Id = S.Terms[Id].A;
  return Id;
}

/// Kernels that also write a buffer are often run side by side on purpose.
static bool onlyReadsFromStart(const FunctionSummary &Kernel, TermId Buffer) {
  return llvm::any_of(Kernel.Changes,
                      [&](const StateChange &C) {
                        return C.Of == Aspect::InUse && C.Pointer == Buffer &&
                               C.Value != Undefined && C.Guard == True;
                      }) &&
         llvm::none_of(Kernel.Changes, [&](const StateChange &C) {
           return C.Of == Aspect::Written &&
                  objectIn(Kernel, C.Pointer) == Buffer;
         });
}

/// As the call of a std::function does.
bool Interpreter::picksCallable(const CallSite &Site) const {
  return Site.At.Kind == Op::Dispatch &&
         locate(Facts[Site.At.A].Site).role() != Role::VirtualTable;
}

TermId Interpreter::apply(const FunctionSummary &Callee, const CallSite &Site) {
  const auto Carry = [&](StepId Origin) {
    Step Call{locate(Site.At.Site)};
    Call.Next = Origin;
    return Call.At && Origin != None ? Whole.paths().add(Call) : Origin;
  };
  Instantiation AtCall(Callee, Site.Arguments,
                       Configured ? llvm::ArrayRef(Configured->Operands)
                                  : llvm::ArrayRef<TermId>(),
                       Site.Guard, T, Contents, Tracked.states(), Carry);
  const bool IsDeferred = Site.At.Flags & Deferred;
  const auto Counts = [&](const Hazard &Theirs) {
    // No overrider is meant to be given freed memory.
    if (Site.IsGuess && !picksCallable(Site))
      return Site.At.Kind == Op::Dispatch && Theirs.Kind == HazardKind::Dead &&
             !IsDeferred &&
             Callee.Terms[objectIn(Callee, Theirs.Operands[0])].Kind ==
                 TermKind::Parameter;
    return !IsDeferred || Theirs.Kind == HazardKind::Free;
  };
  if (!isUncertain(Site.At))
    for (const Hazard &Theirs : Callee.Hazards)
      if (Counts(Theirs))
        inherit(Theirs, Callee, AtCall, Site);
  if (IsDeferred)
    return Undefined;
  if (!isUncertain(Site.At))
    for (const Need &Theirs : Callee.Needs)
      inherit(Theirs, Callee, AtCall, Site);
  if (Site.IsGuess &&
      T.reached().exceeds(Bound::GuessedEffects,
                          Callee.Writes.size() + Callee.Escapes.size()))
    return callUnseen(Site, Site.There == Side::Host);
  // A kernel that traps returns to the host all the same.
  const TermId Returns = Site.There == On && !isUncertain(Site.At)
                             ? T.forSome(AtCall.conditionOf(Callee.Returns),
                                         HasUnknown | HasMeasure)
                             : True;
  const std::vector<Sweep> Sweeps = AtCall.sweeps();
  const std::vector<StateChange> Changes = AtCall.changes();
  const TermId Value = AtCall.apply();
  trackerAt(Site.At, Site.Guard)
      .applyCall(Sweeps, Changes, Site.There,
                 Configured ? &*Configured : nullptr, locate(Site.At.Site));
  loseArguments(Callee, Site);
  Here = T.both(Here, T.choose(Site.Guard, Returns, True));
  return Value;
}

Step Interpreter::stepInto(const FunctionSummary &Callee, TermId Pointer,
                           const CallSite &Site) {
  const TermId Object = objectIn(Callee, Pointer);
  TermId Root = Object;
  while (Callee.Terms[Root].Kind == TermKind::Cell)
    Root = objectIn(Callee, Callee.Terms[Root].A);
  Step Call{locate(Site.At.Site)};
  Call.Via = viaOf(Callee.Terms[Object]);
  Call.Crosses = Site.There != On;
  if (const Term &From = Callee.Terms[Root]; From.Kind == TermKind::Parameter) {
    const size_t Position = Site.At.Flags & PackedArguments ? 0 : From.N;
    if (Position < Site.Written.size()) {
      Call.Argument = locate(Site.Written[Position].Site);
      Call.IsPointer = Site.Written[Position].IsPointer;
    }
    Call.IsDirect = Root == Object && !(Site.At.Flags & PackedArguments);
  }
  return Call;
}

void Interpreter::inherit(const Hazard &Theirs, const FunctionSummary &Callee,
                          Instantiation &AtCall, const CallSite &Site) {
  // A launch on a stream may only be captured, and run once its data is there.
  if (Theirs.Kind == HazardKind::Marked && Configured &&
      Configured->Operands[launch::Stream] != False &&
      Whole.program().runsGraphs())
    return;
  Hazard Ours = Theirs;
  Ours.IsGuess |= Site.IsGuess && picksCallable(Site);
  Ours.Reached =
      T.both(T.both(Site.Guard, Repeats), AtCall.conditionOf(Theirs.Reached));
  if (Ours.Reached == False)
    return;
  Ours.Occurrence = (uint64_t(Current) + 1) << 32 | Theirs.Path;
  Ours.ExpectedInCallee = AtCall.conditionOf(Theirs.Expected);
  Ours.Expected = T.both(T.given(Site.Guard, Entered), Ours.ExpectedInCallee);
  for (TermId &Operand : Ours.Operands)
    Operand = AtCall.valueOf(Operand);
  const auto MakePath = [&] {
    Step Call = stepInto(Callee, Theirs.Operands[0], Site);
    Call.Next = Theirs.Path;
    return Call.At ? Whole.paths().add(Call) : Theirs.Path;
  };
  Tracked.hazards().add(Ours, MakePath);
  // Each read of a kernel has such a hazard, and only its launch has a stream.
  if (!Configured || Ours.Kind != HazardKind::Marked)
    return;
  Ours.Kind = HazardKind::Race;
  Tracker &Now = trackerAt(Site.At, Site.Guard);
  Ours.Operands = Now.raceOf(
      Ours.Operands[0], Now.streamFor(Configured->Operands[launch::Stream]));
  if (Ours.Operands.empty())
    return;
  const TermId Buffer = objectIn(Callee, Theirs.Operands[0]);
  Ours.Detail = !(Theirs.Detail & Atomic) && onlyReadsFromStart(Callee, Buffer);
  if (Ours.Detail)
    Ours.Operands[0] = AtCall.valueOf(Buffer);
  Tracked.hazards().add(std::move(Ours), MakePath);
}

/// The caller goes on as if its pointer were set.
void Interpreter::loseArguments(const FunctionSummary &Callee,
                                const CallSite &Site) {
  for (const auto &[Position, Cause] : Callee.Lost)
    if (Position < Site.Written.size())
      if (const Fact &Given = Facts[Site.Written[Position].Value];
          Given.Kind == Op::Load)
        Contents.store(Registers[Given.A], sizeof(void *),
                       Tracked.lostMemory(Cause), Site.Guard,
                       /*IsNumbers=*/false);
}

void Interpreter::inherit(const Need &Theirs, const FunctionSummary &Callee,
                          Instantiation &AtCall, const CallSite &Site) {
  Need Ours = Theirs;
  Ours.Reached = T.both(Site.Guard, AtCall.conditionOf(Theirs.Reached));
  if (Ours.Reached == False)
    return;
  Ours.Pointer = AtCall.valueOf(Theirs.Pointer);
  if (!Used.matters(Ours.Pointer, Ours.On))
    return;
  Ours.Certain = AtCall.conditionOf(Theirs.Certain);
  Ours.Instead = T.both(Site.Guard, AtCall.conditionOf(Theirs.Instead));
  if (Site.IsGuess && Site.At.Kind == Op::Dispatch) {
    Ours.Reached = T.both(Here, AtCall.conditionOf(Theirs.Reached));
    Ours.Certain = T.both(Ours.Certain, T.given(Site.Guard, Here));
  }

  TermId Root = objectIn(Callee, Theirs.Pointer);
  while (Callee.Terms[Root].Kind == TermKind::Cell) {
    Root = objectIn(Callee, Callee.Terms[Root].A);
    // The mistake is the pointer to the object that holds this one.
    const bool HolderIsUsed = llvm::any_of(Callee.Needs, [&](const Need &N) {
      return N.On == Theirs.On && objectIn(Callee, N.Pointer) == Root;
    });
    if (HolderIsUsed &&
        llvm::all_of(T.leavesOf(AtCall.valueOf(Root)), [&](TermId Leaf) {
          return Used.isWrong(Leaf, Ours.On, /*IsCode=*/false) &&
                 Contents.isRegistered(Leaf, Site.Guard) == False;
        }))
      return;
  }

  Step Call = stepInto(Callee, Theirs.Pointer, Site);
  Ours.HasCrossed |= Call.Crosses;
  if (Call.Crosses)
    Ours.Gate = Whole.paths().only(Call.Via ? Call.Via : Call.At);
  const auto Extend = [&](StepId &Way) {
    Call.Next = Way;
    Way = Whole.paths().add(Call);
  };
  if (Call.At) {
    Extend(Ours.Path);
    llvm::for_each(Ours.Others, Extend);
  }
  Used.add(std::move(Ours), Current, /*IsInCallee=*/true);
}

void Interpreter::initialiseGlobalsOf(const FunctionSummary &User,
                                      llvm::DenseSet<int64_t> &Done) {
  for (const Term &Variable : User.Terms) {
    if (Variable.Kind != TermKind::Global || !Done.insert(Variable.N).second)
      continue;
    const FunctionId Id = Whole.program().initialiserOf(Variable.N);
    if (Id == None)
      continue;
    const Side There = Whole.program().definitions()[Id].home();
    if (const FunctionSummary *Initialiser = Whole.summaryOf(Id, There)) {
      initialiseGlobalsOf(*Initialiser, Done);
      apply(*Initialiser, {Fact(), {}, {}, There, True});
    }
  }
}

void Interpreter::runProgram(const FunctionSummary &Main) {
  llvm::DenseSet<int64_t> Done;
  initialiseGlobalsOf(Main, Done);
  if (Done.empty() && Main.Needs.empty() && Main.Hazards.empty())
    return;
  runBody(/*IsProgram=*/true);
  releaseGlobalViews();
  Used.judge(/*IsOutermost=*/true);
  countBounds();
}

} // namespace gpulambda::flow
